#pragma once

#include <optional>
#include <string>

#include "objects/runner.h"

namespace gladder::life {

/// The isotropic rules in which some generations run as they do in this one. Those are the rules
/// that agree with it on every 3×3 square that occurs.
class RuleRange {
 public:
  /// Nullopt unless the rule is isotropic, has two states and runs on the plane.
  [[nodiscard]] static std::optional<RuleRange> of(PatternRunner& runner);

  /// The cells must span less than 2^60.
  void add_phase(const Pattern& phase);

  [[nodiscard]] std::string min_rule() const;
  [[nodiscard]] std::string max_rule() const;

 private:
  explicit RuleRange(PatternRunner& runner) : runner_(&runner) {}

  /// Those that have occurred, in every orientation.
  [[nodiscard]] SquareTable needed_squares() const;

  PatternRunner* runner_;
  SquareTable occurs_;
};

}  // namespace gladder::life
