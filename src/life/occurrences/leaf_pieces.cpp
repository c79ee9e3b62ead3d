#include "occurrences/leaf_pieces.h"

#include <algorithm>

#include "pattern/bits.h"

namespace gladder::life {

std::vector<Plane> pieces_of_leaf(const Node& leaf, int distance) {
  Plane rest;
  for (int y = 0; y < kLeafSide; ++y) rest[y] = leaf.live_row(y);
  std::vector<Plane> pieces;
  for (int top = 0; top < kLeafSide; ++top) {
    while (rest[top] != 0) {
      Plane& piece = pieces.emplace_back();
      Plane newest{};
      newest[top] = rest[top] & (0U - rest[top]);  // Its leftmost cell.
      while (newest != Plane{}) {
        for (int y = 0; y < kLeafSide; ++y) {
          piece[y] |= newest[y];
          rest[y] &= ~newest[y];
        }
        newest = cells_in_both(cells_near(newest, distance, 0, 0), rest);
      }
    }
  }
  return pieces;
}

unsigned sides_near(const Plane& cells, int distance) {
  unsigned sides = 0;
  for (int y = 0; y < kLeafSide; ++y) {
    if (cells[y] == 0) continue;
    if ((cells[y] & low_bits(distance)) != 0) sides |= kWestSide;
    if (cells[y] >> (kLeafSide - distance) != 0) sides |= kEastSide;
    if (y < distance) sides |= kNorthSide;
    if (y >= kLeafSide - distance) sides |= kSouthSide;
  }
  return sides;
}

Plane cells_near(const Plane& cells, int distance, int dx, int dy) {
  // The shifts that take a column of this leaf to a near one of that leaf.
  const int least = std::max(-distance - dx * kLeafSide, 1 - kLeafSide);
  const int most = std::min(distance - dx * kLeafSide, kLeafSide - 1);
  Plane near{};
  for (int y = 0; y < kLeafSide; ++y) {
    if (cells[y] == 0) continue;
    std::uint32_t row = 0;
    for (int shift = least; shift <= most; ++shift)
      row |= shift < 0 ? cells[y] >> -shift : cells[y] << shift;
    const int middle = y - dy * kLeafSide;
    const int last = std::min(middle + distance, kLeafSide - 1);
    for (int other = std::max(middle - distance, 0); other <= last; ++other) near[other] |= row;
  }
  return near;
}

}  // namespace gladder::life
