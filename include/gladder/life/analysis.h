#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/automaton.h"
#include "gladder/life/simulation.h"
#include "gladder/record.h"

namespace gladder::life {

enum class Kind { still_life, oscillator, spaceship, dies, stabilises, grows, unknown };

/// "still life", "oscillator", "spaceship", "dies", "stabilises", "grows" or "unknown".
[[nodiscard]] std::string_view name_of(Kind kind);

/// A part that makes a pattern grow. After `period` generations it is the same again, with what it
/// has just made, and has moved by (dx, dy).
struct Mechanism {
  std::int64_t period = 1;
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  /// How many of each object it emits or leaves in a period, by apgcode. Empty if that is not a
  /// set of objects, as for a wickstretcher or a breeder.
  std::map<std::string, std::int64_t> output = {};

  [[nodiscard]] Record fields() const;
  friend bool operator==(const Mechanism&, const Mechanism&) = default;
};

/// What a pattern is. A field is set only where it applies.
struct Analysis {
  Kind kind = Kind::unknown;
  /// Of an object; of the ash that a pattern which stabilises leaves behind; or of the fastest
  /// mechanism of a pattern that grows, together with any that keep pace with it.
  std::optional<std::int64_t> period;

  /// How far an object or a mechanism moves in a period.
  std::optional<std::int64_t> dx;
  std::optional<std::int64_t> dy;
  /// If it moves: "c/4 diagonal", "2c/5 orthogonal", "(2,1)c/6 oblique".
  std::optional<std::string> speed;
  /// The cells of an object that change in a generation, on average.
  std::optional<double> heat;
  /// Of an object as it is now, by apgsearch's names: "C1", "D2_+1", "D8_4".
  std::optional<std::string> symmetry;
  /// Of an object, or the `yl` code of linear growth.
  std::optional<std::string> apgcode;

  /// The generations until a pattern dies or stabilises, and the cells and spaceships it then has.
  std::optional<std::int64_t> lifespan;
  std::optional<BigInt> final_population;
  std::optional<std::int64_t> escaping;

  /// The population grows as this power of time: 1 for guns and puffers, 2 for breeders.
  std::optional<int> growth_order;

  /// How many generations were looked at.
  std::int64_t examined = 0;

  /// The part of the budget that ended the search before the kind or the mechanism was found:
  /// "generations", "seconds" or "memory".
  std::optional<std::string> ran_out;
  /// If the seconds ran out during the test of a period: about how many it would take.
  std::optional<double> seconds_needed;

  /// For growth of order 1: "gun" if the mechanism stays in place, and "puffer" if it moves.
  std::optional<std::string> engine_kind;
  /// As in `Mechanism`, for each `period`.
  std::map<std::string, std::int64_t> output;
  /// Each that runs independently of the others, the fastest first. For a breeder, its front's.
  std::vector<Mechanism> mechanisms;
  /// Sampled so often, the population of a pattern that grows is a polynomial.
  std::optional<std::int64_t> population_period;

  /// Over the phases of an object.
  std::optional<BigInt> min_population;
  std::optional<BigInt> max_population;
  /// The cells of an oscillator that change, and the live ones that never do.
  std::optional<std::int64_t> rotor;
  std::optional<std::int64_t> stator;
  /// The share of those cells that change, and the share that have the full period.
  std::optional<double> volatility;
  std::optional<double> strict_volatility;
  /// The generations until an object has its shape again, perhaps turned or mirrored.
  std::optional<std::int64_t> mod;
  /// The isotropic rules with the fewest and the most transitions in which it runs the same.
  std::optional<std::string> min_rule;
  std::optional<std::string> max_rule;

  /// Those that are set. `examined` is there only if the kind is unknown, and `mechanisms` only if
  /// there are several.
  [[nodiscard]] Record fields() const;
};

/// The analysis ends with `Kind::unknown` when either runs out.
struct AnalysisBudget {
  std::int64_t generations = std::int64_t{1} << 22;
  double seconds = 10;
  /// If this is more, it is allowed for testing a period that is given, or that a long spaceship
  /// suggests.
  double seconds_for_period = 0;
};

/// Progress is the share of the budget's seconds that is spent. Throws as Simulation does.
[[nodiscard]] Analysis analyse_within(const Automaton& automaton, const Pattern& pattern,
                                      const AnalysisBudget& budget, const Context& context,
                                      Engine engine = Engine::automatic);

/// The same, with the automaton and the context in parts.
[[nodiscard]] Analysis analyse(const Pattern& pattern, const Rule& rule = {},
                               const Topology& topology = {}, const AnalysisBudget& budget = {},
                               const SimulationOptions& options = {},
                               const Progress& progress = {});

/// Tests whether the whole pattern recurs after `period` generations, from 1 to 2^40, and if so
/// describes it with the least divisor of that which holds. Otherwise the kind is unknown.
/// It takes one run where a search takes many, and only the budget's seconds limit it.
[[nodiscard]] Analysis analyse_at_period(const Automaton& automaton, const Pattern& pattern,
                                         std::int64_t period, const AnalysisBudget& budget = {},
                                         const Context& context = {},
                                         Engine engine = Engine::automatic);

/// The cells that are live now or in any of the next `generations`: by default, in one period.
/// Throws InputError if that is needed and the pattern does not recur within 20,000 generations.
[[nodiscard]] Pattern envelope(const Pattern& pattern, const Automaton& automaton = {},
                               std::optional<std::int64_t> generations = {},
                               const Context& context = {});

/// The envelope of an oscillator, divided by the period of each cell. Period 1 is the stator.
/// Throws InputError unless the pattern recurs in place within 20,000 generations.
[[nodiscard]] std::map<std::int64_t, Pattern> cell_periods(const Pattern& pattern,
                                                           const Automaton& automaton = {},
                                                           const Context& context = {});

}  // namespace gladder::life
