#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gladder/context.h"
#include "gladder/life/automaton.h"
#include "gladder/life/simulation.h"
#include "gladder/record.h"

namespace gladder::life {

enum class Kind { still_life, oscillator, spaceship, dies, stabilises, grows, unknown };

/// "still life", "oscillator", "spaceship", "dies", "stabilises", "grows" or "unknown".
[[nodiscard]] std::string_view name_of(Kind kind);

/// What a pattern is. A field is set only where it applies.
struct Analysis {
  Kind kind = Kind::unknown;
  /// Of an object; of the ash that a pattern which stabilises leaves behind; or of the growth.
  std::optional<std::int64_t> period;

  /// How far an object moves in a period.
  std::optional<std::int64_t> dx;
  std::optional<std::int64_t> dy;
  /// Of a spaceship: "c/4 diagonal", "2c/5 orthogonal", "(2,1)c/6 oblique".
  std::optional<std::string> speed;
  /// The cells of an object that change in a generation, on average.
  std::optional<double> heat;
  /// Of an object as it is now, by apgsearch's names: "C1", "D2_+1", "D8_4".
  std::optional<std::string> symmetry;
  /// Of an object under a two-state rule.
  std::optional<std::string> apgcode;

  /// The generations until a pattern dies or stabilises, and the cells and spaceships it then has.
  std::optional<std::int64_t> lifespan;
  std::optional<BigInt> final_population;
  std::optional<std::int64_t> escaping;

  /// The population grows as this power of time: 1 for guns and puffers, 2 for breeders.
  std::optional<int> growth_order;

  /// How many generations were looked at.
  std::int64_t examined = 0;

  /// Those that are set, in the order above. `examined` is there only if the kind is unknown.
  [[nodiscard]] Record fields() const;
};

/// The analysis ends with `Kind::unknown` when either runs out.
struct AnalysisBudget {
  std::int64_t generations = std::int64_t{1} << 22;
  double seconds = 10;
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

}  // namespace gladder::life
