#pragma once

#include <cstdint>

#include "gladder/big_int.h"

namespace gladder::life {

/// The state of a cell; 0 is dead.
using State = std::uint8_t;

/// The place of a cell: x grows rightward and y downward.
struct Point {
  BigInt x;
  BigInt y;

  friend bool operator==(const Point&, const Point&) = default;
};

/// A rectangle of cells. All four sides are inclusive.
struct Box {
  BigInt left;
  BigInt top;
  BigInt right;
  BigInt bottom;

  [[nodiscard]] BigInt width() const { return right - left + 1; }
  [[nodiscard]] BigInt height() const { return bottom - top + 1; }
  [[nodiscard]] bool contains(const Box& other) const {
    return left <= other.left && top <= other.top && other.right <= right && other.bottom <= bottom;
  }

  friend bool operator==(const Box&, const Box&) = default;
};

struct Cell {
  BigInt x;
  BigInt y;
  State state = 1;

  friend bool operator==(const Cell&, const Cell&) = default;
};

}  // namespace gladder::life
