#pragma once

#include <cstddef>
#include <cstdint>

#include "mix.h"

namespace gladder::life {

/// A place in 64-bit coordinates: of a cell, a leaf or a tile.
struct Position {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

struct PositionHash {
  std::size_t operator()(const Position& place) const noexcept { return mix(place.x, place.y); }
};

/// Division and remainder that round toward minus infinity. `divisor` is positive.
constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}
constexpr std::int64_t floor_mod(std::int64_t value, std::int64_t divisor) {
  return value - floor_div(value, divisor) * divisor;
}
constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t divisor) {
  return floor_div(value + divisor - 1, divisor);
}

}  // namespace gladder::life
