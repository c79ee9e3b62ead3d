#include "engine/kernel/steps.h"

#include <algorithm>
#include <climits>

namespace gladder::life {
namespace {

/// Whether the background is live before a step, and after it.
struct Backgrounds {
  bool before;
  bool after;
};

Transition of_differences(SquareTransition rule, Backgrounds live) {
  const std::bitset<512> literal = rule.lives;
  for (unsigned square = 0; square < 512; ++square) {
    rule.lives[square] = literal[live.before ? 511 - square : square] != live.after;
  }
  return rule;
}

Transition of_differences(BlockTransition rule, Backgrounds live) {
  if (live.before) std::ranges::reverse(rule.next);
  for (std::uint8_t& block : rule.next) block = live.after ? 15 - block : block;
  return rule;
}

std::vector<RangeTransition::Interval> all_counts_but(
    const std::vector<RangeTransition::Interval>& intervals) {
  std::vector<RangeTransition::Interval> others = {{INT_MIN, INT_MAX}};
  for (const auto [low, high] : intervals) {
    others.back().high = low - 1;
    others.push_back({high + 1, INT_MAX});
  }
  return others;
}

Transition of_differences(RangeTransition rule, Backgrounds live) {
  if (live.before) {
    // With live and dead exchanged, the two states exchange their weights and their counts.
    rule.state_weights = {static_cast<std::uint8_t>(rule.weight_of_state(1)),
                          static_cast<std::uint8_t>(rule.weight_of_state(0))};
    std::swap(rule.birth, rule.survival);
  }
  if (live.after) {
    rule.birth = all_counts_but(rule.birth);
    rule.survival = all_counts_but(rule.survival);
  }
  return rule;
}

/// No rule of another form has such a background.
Transition of_differences(const auto& rule, Backgrounds /*live*/) { return rule; }

}  // namespace

Steps::Steps(const Automaton& automaton) : rule_(&RuleDefinition::of(automaton)) {
  const Background background = automaton.background();
  if (background == Background::dead || automaton.fills_empty_space()) return;
  const bool is_always_live = background == Background::live;
  for (const bool odd : {false, true}) {
    const Backgrounds live{is_always_live || odd, is_always_live || !odd};
    of_differences_[odd ? 1 : 0] =
        std::visit([&](const auto& form) { return of_differences(form, live); }, rule_->transition);
  }
}

}  // namespace gladder::life
