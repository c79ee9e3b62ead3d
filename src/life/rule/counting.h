#pragma once

// What the families share that count the cells in a neighbourhood.

#include <string>
#include <vector>

#include "rule/definition.h"

namespace gladder::life {

using CountIntervals = std::vector<RangeTransition::Interval>;

/// A transition that as yet has only its weights, from `weight_at(dx, dy)`.
template <class WeightAt>
[[nodiscard]] RangeTransition with_weights(int reach, WeightAt weight_at) {
  RangeTransition rule;
  rule.reach = reach;
  rule.weights.reserve(static_cast<std::size_t>(rule.side()) * rule.side());
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      rule.weights.push_back(static_cast<std::int16_t>(weight_at(dx, dy)));
    }
  }
  return rule;
}

/// Adds counts that start no lower than any there, joining those that touch.
void add_counts(CountIntervals& intervals, RangeTransition::Interval counts);

/// Whether a cell that is live, or else dead, is live next with this count.
[[nodiscard]] bool lives_with_count(const RangeTransition& rule, bool is_live, int count);

/// The highest count that a cell can have.
[[nodiscard]] int highest_count(const RangeTransition& rule);

/// Where the rule is a table over the 3×3 square it becomes that, which every engine runs.
[[nodiscard]] RuleDefinition define_counting_rule(std::string name, RangeTransition rule);

}  // namespace gladder::life
