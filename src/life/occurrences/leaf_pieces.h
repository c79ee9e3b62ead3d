#pragma once

// Connected cells within one leaf. `distance` is from 1 to the side of a leaf.

#include <vector>

#include "pattern/node.h"

namespace gladder::life {

/// A set of a square's sides.
enum SideBit : unsigned { kWestSide = 1, kEastSide = 2, kNorthSide = 4, kSouthSide = 8 };

/// The live cells of a leaf, split into those that are connected within it.
[[nodiscard]] std::vector<Plane> pieces_of_leaf(const Node& leaf, int distance);

/// The sides beyond which other cells could be connected to these.
[[nodiscard]] unsigned sides_near(const Plane& cells, int distance);

/// The cells that are within `distance` of `cells`, in the leaf that is (dx, dy) leaves away.
[[nodiscard]] Plane cells_near(const Plane& cells, int distance, int dx, int dy);

[[nodiscard]] inline Plane cells_in_both(Plane a, const Plane& b) {
  for (int y = 0; y < kLeafSide; ++y) a[y] &= b[y];
  return a;
}

}  // namespace gladder::life
