#include "engine/placement.h"

#include <algorithm>

#include "gladder/error.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

/// The tree cut down to the leaves that its cells span. A root can be far larger than that.
Tree close_fitting(const Pattern& pattern) {
  const Tree& tree = Tree::of(pattern);
  if (pattern.empty() || tree.root->level() < kMaxNarrowLevel) return tree;
  const Box box = *pattern.bounds();
  const Point corner{box.left - (box.left - tree.origin.x) % kLeafSide,
                     box.top - (box.top - tree.origin.y) % kLeafSide};
  const int level = level_for(std::max(box.right - corner.x, box.bottom - corner.y) + 1);
  return {tree.square(corner, level), corner};
}

}  // namespace

Point local_origin(const Pattern& pattern, const Topology& topology) {
  const Point near = close_fitting(pattern).origin;
  return {topology.width() > 0 ? topology.corner().x : near.x,
          topology.height() > 0 ? topology.corner().y : near.y};
}

bool fits_narrow_coordinates(const Pattern& pattern) {
  return pattern.empty() || close_fitting(pattern).root->level() <= kMaxNarrowLevel;
}

void for_each_placed_leaf(const Pattern& pattern, const Point& origin,
                          const std::function<void(Position, const Node&)>& visit) {
  if (pattern.empty()) return;
  const Tree tree = close_fitting(pattern);
  if (tree.root->level() > kMaxNarrowLevel) {
    throw LimitError("the pattern is more than 2^62 cells across; only the hash engine holds that");
  }
  const Position corner{*(tree.origin.x - origin.x).to_int64(),
                        *(tree.origin.y - origin.y).to_int64()};
  for_each_leaf_row(tree.root, [&](std::span<const PlacedLeaf> leaves) {
    for (const auto& [column, row, leaf] : leaves) {
      visit({corner.x + column * kLeafSide, corner.y + row * kLeafSide}, *leaf);
    }
  });
}

}  // namespace gladder::life
