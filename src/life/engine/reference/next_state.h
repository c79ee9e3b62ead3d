#pragma once

// What each form of rule does to one cell, written as its definition reads.

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "gladder/life/geometry.h"
#include "rule/transition.h"

namespace gladder::life::reference {

/// A cell in an array that reaches at least the rule's range beyond it on every side.
struct Neighbourhood {
  const State* centre;
  std::ptrdiff_t stride;

  State operator()(int dx, int dy) const { return centre[dy * stride + dx]; }
};

/// `lives` says whether the cell, if in state 0 or 1, is born or survives.
inline State after_decay(State state, bool lives, int states) {
  if (state <= 1 && lives) return 1;
  return state == 0 || state + 1 == states ? 0 : state + 1;
}

inline State next_state(const SquareTransition& rule, Neighbourhood cell) {
  unsigned index = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) index = 2 * index + (cell(dx, dy) == 1 ? 1 : 0);
  }
  return after_decay(cell(0, 0), rule.lives[index], rule.states);
}

inline bool is_in_range(const RangeTransition& rule, int dx, int dy) {
  const int r = rule.range;
  if (rule.shape == RangeTransition::Shape::diamond) return std::abs(dx) + std::abs(dy) <= r;
  return rule.shape == RangeTransition::Shape::square || dx * dx + dy * dy <= r * r + r;
}

inline State next_state(const RangeTransition& rule, Neighbourhood cell) {
  int count = cell(0, 0) == 1 ? -1 : 0;
  for (int dy = -rule.range; dy <= rule.range; ++dy) {
    int reach = rule.range;
    while (!is_in_range(rule, reach, dy)) --reach;
    for (int dx = -reach; dx <= reach; ++dx) count += cell(dx, dy) == 1 ? 1 : 0;
  }
  const auto& wanted = cell(0, 0) == 1 ? rule.survival : rule.birth;
  const bool lives = std::any_of(wanted.begin(), wanted.end(), [&](auto interval) {
    return interval.low <= count && count <= interval.high;
  });
  return after_decay(cell(0, 0), lives, rule.states);
}

inline State next_state(const TreeTransition& rule, Neighbourhood cell) {
  std::uint32_t at = rule.root;
  if (rule.centre_first) at = rule.branches[at + cell(0, 0)];
  if (rule.neighbours == 8) {
    for (const State state : {cell(-1, -1), cell(1, -1), cell(-1, 1), cell(1, 1)}) {
      at = rule.branches[at + state];
    }
  }
  for (const State state : {cell(0, -1), cell(-1, 0), cell(1, 0), cell(0, 1)}) {
    at = rule.branches[at + state];
  }
  if (!rule.centre_first) at = rule.branches[at + cell(0, 0)];
  return static_cast<State>(at);
}

/// A B0 rule as it acts on the cells that differ from the background, which is Golly's convention.
/// If a full square stays live, so does the background; otherwise it is live in odd generations.
inline SquareTransition against_background(SquareTransition rule, bool odd_generation) {
  const auto literal = rule.lives;
  const bool live_now = literal[511] || odd_generation;
  const bool live_next = literal[511] || !odd_generation;
  for (unsigned index = 0; index < 512; ++index) {
    rule.lives[index] = literal[live_now ? 511 - index : index] != live_next;
  }
  return rule;
}

}  // namespace gladder::life::reference
