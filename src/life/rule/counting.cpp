#include "rule/counting.h"

#include <algorithm>
#include <utility>

namespace gladder::life {
namespace {

SquareTransition as_square_table(const RangeTransition& rule) {
  SquareTransition square{.lives = {}, .states = rule.states};
  for (unsigned cells = 0; cells < square.lives.size(); ++cells) {
    int count = 0;
    for (int place = 0; place < 9; ++place) {
      if (((cells >> (8 - place)) & 1) != 0) count += rule.weights[place];
    }
    square.lives[cells] = lives_with_count(rule, (cells & SquareTransition::kCentre) != 0, count);
  }
  return square;
}

}  // namespace

void add_counts(CountIntervals& intervals, RangeTransition::Interval counts) {
  if (intervals.empty() || counts.low > intervals.back().high + 1) intervals.push_back(counts);
  intervals.back().high = std::max(intervals.back().high, counts.high);
}

bool lives_with_count(const RangeTransition& rule, bool is_live, int count) {
  return std::ranges::any_of(is_live ? rule.survival : rule.birth, [&](auto counts) {
    return counts.low <= count && count <= counts.high;
  });
}

int highest_count(const RangeTransition& rule) {
  int sum = 0;
  for (const int weight : rule.weights) sum += std::max(weight, 0);
  return sum * (rule.state_weights.empty() ? 1 : std::ranges::max(rule.state_weights));
}

RuleDefinition define_counting_rule(std::string name, RangeTransition rule) {
  if (rule.reach == 1 && rule.state_weights.empty() && !rule.is_triangular) {
    return {std::move(name), as_square_table(rule)};
  }
  const Tiling tiling = rule.is_triangular ? Tiling::triangles : Tiling::cells;
  RuleDefinition definition{std::move(name), std::move(rule)};
  definition.needs_plain_edges = true;
  definition.tiling = tiling;
  return definition;
}

}  // namespace gladder::life
