#pragma once

#include <bitset>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/small_pattern.h"
#include "gladder/context.h"
#include "gladder/life/automaton.h"
#include "gladder/life/simulation.h"
#include "stopwatch.h"

namespace gladder::life {

/// The next state for each 3×3 square, indexed as `square_table_of` says.
using SquareTable = std::bitset<512>;

/// Runs patterns for one job: under its automaton, within its context and its time.
class PatternRunner {
 public:
  /// Thrown by any call that runs or checks in, once the time is spent.
  struct OutOfTime {};

  PatternRunner(Automaton automaton, Context context, Engine engine = Engine::automatic,
                double seconds = std::numeric_limits<double>::infinity());

  [[nodiscard]] const Automaton& automaton() const { return automaton_; }
  [[nodiscard]] const MemoryBudget& memory() const { return context_.memory; }
  [[nodiscard]] int reach() const { return automaton_.reach(); }
  [[nodiscard]] bool is_on_plane() const { return automaton_.topology().edges() == Edges::plane; }
  [[nodiscard]] std::span<const Isometry> symmetries() const { return symmetries_; }
  /// Set if the rule has two states and looks at the 3×3 square.
  [[nodiscard]] const std::optional<SquareTable>& square_table() const { return square_table_; }
  /// Null unless the rule is a table over that square, perhaps with decay or another in turn.
  [[nodiscard]] const BitRule* bit_rule();

  /// Reports progress, and throws Interrupted if the job is to stop. Every long loop calls it.
  void check_in();

  [[nodiscard]] Simulation start(const Pattern& pattern) const;
  /// Nullopt unless the pattern can do without an engine, and none was asked for.
  [[nodiscard]] std::optional<SmallPattern> start_small(const Pattern& pattern) const;
  void advance(Simulation& simulation, const BigInt& generations);
  /// The same, and returns the pattern afterwards.
  Pattern run(Simulation& simulation, const BigInt& generations);
  [[nodiscard]] Pattern after(const Pattern& pattern, const BigInt& generations);

 private:
  bool keep_going();

  Automaton automaton_;
  Context context_;
  Engine engine_;
  Simd simd_ = chosen_simd();
  double seconds_;
  std::vector<Isometry> symmetries_;
  std::optional<SquareTable> square_table_;
  std::optional<BitRule> bit_rule_;
  Stopwatch watch_;
  double next_report_ = 0;
};

/// Throws InputError, saying what `job` needs, unless objects can be split and named.
void require_countable_objects(const Automaton& automaton, std::string_view job);

}  // namespace gladder::life
