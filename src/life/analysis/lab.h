#pragma once

#include <cstdint>
#include <optional>

#include "gladder/life/simulation.h"
#include "stopwatch.h"

namespace gladder::life {

/// A pattern is itself again after `period` generations, moved by (dx, dy).
struct Recurrence {
  std::int64_t period = 1;
  std::int64_t dx = 0;
  std::int64_t dy = 0;

  [[nodiscard]] bool moves() const { return dx != 0 || dy != 0; }
  friend bool operator==(const Recurrence&, const Recurrence&) = default;
};

/// Runs experiments under one rule and grid, against one clock.
class Lab {
 public:
  /// Thrown by any experiment once the time is spent.
  struct OutOfTime {};

  Lab(Rule rule, Topology topology, SimulationOptions options, double seconds, Progress progress);

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] const Topology& topology() const { return topology_; }
  /// How far a cell sees.
  [[nodiscard]] int range() const;
  /// Whether the cells mean something else in odd generations, as under some B0 rules.
  [[nodiscard]] bool alternates() const { return alternates_; }

  [[nodiscard]] Simulation start(const Pattern& pattern) const;
  /// Returns the pattern afterwards.
  Pattern run(Simulation& simulation, const BigInt& generations);
  /// The same without taking the cells.
  void advance(Simulation& simulation, const BigInt& generations);
  [[nodiscard]] Pattern after(const Pattern& pattern, const BigInt& generations);

  /// The shortest recurrence, if the pattern has one within `most` generations.
  [[nodiscard]] std::optional<Recurrence> recurrence(const Pattern& pattern, std::int64_t most);

 private:
  bool keep_going();
  /// The corner of the cells, along the axes on which the grid lets a pattern move away.
  [[nodiscard]] Point anchor(const Pattern& pattern) const;

  Rule rule_;
  Topology topology_;
  SimulationOptions options_;
  bool alternates_ = false;
  double seconds_;
  Progress progress_;
  Stopwatch watch_;
  double next_report_ = 0;
};

}  // namespace gladder::life
