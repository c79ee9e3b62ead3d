#pragma once

// A Pattern as formats and engines see it, and the ways to read one in bulk.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "gladder/life/pattern.h"
#include "pattern/node.h"

namespace gladder::life {

class NodeSource;

struct Tree {
  NodePtr root;
  /// The top-left cell of the root.
  Point origin;

  /// The root is null for an empty pattern.
  [[nodiscard]] static const Tree& of(const Pattern& pattern);
  /// Whether its cells would outlive this copy of the pattern.
  [[nodiscard]] static bool is_shared(const Pattern& pattern);
  /// At generation 0. Empty space around the cells is dropped, so the root may be a smaller one.
  [[nodiscard]] static Pattern pattern(NodePtr root, Point origin);

  /// The square of side 2^level whose top-left is `corner`, wherever that lies. Unless it is
  /// aligned with the tree it is a copy, which a `Realignment` can spare.
  [[nodiscard]] NodePtr square(const Point& corner, int level, NodeSource* source = nullptr) const;
};

/// The lowest level whose side is at least `side`.
[[nodiscard]] int level_for(const BigInt& side);

/// A leaf, and its place in a grid of leaves.
struct PlacedLeaf {
  std::int64_t column = 0;
  std::int64_t row = 0;
  const Node* leaf = nullptr;
};

/// The greatest level whose cells have 64-bit coordinates, with room to spare.
inline constexpr int kMaxNarrowLevel = 62;

/// Calls `visit` for each row of leaves that has any, from the top, with its leaves from the left.
/// The root's top-left leaf is (0, 0), and its level is at most kMaxNarrowLevel.
void for_each_leaf_row(const NodePtr& root,
                       const std::function<void(std::span<const PlacedLeaf>)>& visit);

/// How much there is of a tree, counting a repeated leaf each time and once.
struct LeafCounts {
  double all = 0;
  double distinct = 0;
};
[[nodiscard]] LeafCounts count_leaves(const NodePtr& root);

}  // namespace gladder::life
