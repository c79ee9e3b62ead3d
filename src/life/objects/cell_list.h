#pragma once

// Small patterns as plain lists. An object of a few cells takes less time to step this way than an
// engine takes to start.

#include <optional>
#include <span>
#include <vector>

#include "objects/runner.h"
#include "pattern/position.h"

namespace gladder::life {

struct LiveCell {
  std::int64_t x = 0;
  std::int64_t y = 0;
  State state = 1;

  friend bool operator==(const LiveCell&, const LiveCell&) = default;
};

/// In reading order, each once.
using Cells = std::vector<LiveCell>;

inline constexpr auto is_read_before = [](const LiveCell& a, const LiveCell& b) {
  return a.y != b.y ? a.y < b.y : a.x < b.x;
};
void sort_in_reading_order(Cells& cells);

/// The cells may be in any order.
[[nodiscard]] Pattern pattern_of(std::span<const LiveCell> cells);
/// The coordinates must fit 61 bits.
[[nodiscard]] Cells cells_of(const Pattern& pattern);

[[nodiscard]] Cells moved(Cells cells, std::int64_t dx, std::int64_t dy);
/// How far `from` must move to become `to`; nullopt if they differ in shape or are empty.
[[nodiscard]] std::optional<Position> offset_between(const Cells& from, const Cells& to);

/// The cells a generation after an even or an odd one, on the plane.
[[nodiscard]] Cells next_generation(PatternRunner& runner, const Cells& cells, bool from_odd);

}  // namespace gladder::life
