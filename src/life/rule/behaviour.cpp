#include "rule/behaviour.h"

#include <utility>

#include "rule/transition.h"

namespace gladder::life {
namespace {

unsigned bit_of_cell(int dx, int dy) { return 1U << (4 - 3 * dy - dx); }

bool respects(const std::bitset<512>& lives, Isometry isometry) {
  for (unsigned square = 0; square < 512; ++square) {
    unsigned image = 0;
    for (int i = 0; i < 9; ++i) {
      int dx = i % 3 - 1;
      int dy = i / 3 - 1;
      if ((square & bit_of_cell(dx, dy)) == 0) continue;
      if (isometry.swaps_axes) std::swap(dx, dy);
      image |= bit_of_cell(isometry.negates_x ? -dx : dx, isometry.negates_y ? -dy : dy);
    }
    if (lives[square] != lives[image]) return false;
  }
  return true;
}

}  // namespace

RuleForm form_of(const Rule& rule) { return static_cast<RuleForm>(transition_of(rule).index()); }

int reach_of(const Rule& rule) {
  const auto* const ranged = std::get_if<RangeTransition>(&transition_of(rule));
  return ranged != nullptr ? ranged->range : 1;
}

Background background_of(const Rule& rule) {
  const Transition& transition = transition_of(rule);
  if (const auto* const square = std::get_if<SquareTransition>(&transition)) {
    if (!square->lives[0]) return Background::dead;
    return square->lives[511] ? Background::live : Background::alternating;
  }
  // A table or a tree that fills empty space is refused when it is read.
  const auto* const ranged = std::get_if<RangeTransition>(&transition);
  if (ranged == nullptr || ranged->birth.empty() || ranged->birth.front().low > 0) {
    return Background::dead;
  }
  const bool survives_when_full =
      !ranged->survival.empty() && ranged->survival.back().high >= ranged->neighbours();
  return survives_when_full ? Background::live : Background::alternating;
}

std::vector<Isometry> symmetries_of(const Rule& rule) {
  if (form_of(rule) == RuleForm::diagram) return {Isometry{}};
  const std::optional<std::bitset<512>> lives = square_table_of(rule);
  std::vector<Isometry> symmetries;
  for (int i = 0; i < 8; ++i) {
    const Isometry isometry{(i & 4) != 0, (i & 1) != 0, (i & 2) != 0};
    // Every shape of a range has all eight.
    if (!lives || respects(*lives, isometry)) symmetries.push_back(isometry);
  }
  return symmetries;
}

std::optional<std::bitset<512>> square_table_of(const Rule& rule) {
  const Transition& transition = transition_of(rule);
  if (const auto* const square = std::get_if<SquareTransition>(&transition)) return square->lives;
  const auto* const tree = std::get_if<TreeTransition>(&transition);
  if (tree == nullptr) return std::nullopt;
  std::bitset<512> lives;
  for (unsigned square = 0; square < 512; ++square) {
    std::uint32_t at = tree->root;
    for (const auto [dx, dy] : tree->order()) {
      at = tree->branches[at + ((square & bit_of_cell(dx, dy)) != 0 ? 1 : 0)];
    }
    lives[square] = at == 1;
  }
  return lives;
}

}  // namespace gladder::life
