#pragma once

#include <algorithm>
#include <optional>

#include "gladder/life/topology.h"
#include "pattern/position.h"

namespace gladder::life::reference {

/// The cell that is seen at `place`, which may lie any distance beyond an edge; nullopt if it is
/// dead for good. Places count from the grid's top-left corner.
inline std::optional<Position> cell_seen_at(const Topology& grid, Position place) {
  const std::int64_t width = grid.width();
  const std::int64_t height = grid.height();
  auto [x, y] = place;
  const bool beyond_side = width != 0 && (x < 0 || x >= width);
  const bool beyond_end = height != 0 && (y < 0 || y >= height);
  if (!beyond_side && !beyond_end) return place;
  if (grid.edges() == Edges::dead) return std::nullopt;

  if (grid.edges() == Edges::sphere) {
    // The top is joined to the left and the bottom to the right. A corner sees itself.
    const auto reflected = [&](std::int64_t value) {
      value = floor_mod(value, 2 * width);
      return std::min(value, 2 * width - 1 - value);
    };
    if (beyond_side && beyond_end) return Position{reflected(x), reflected(y)};
    return Position{reflected(y), reflected(x)};
  }

  const std::int64_t laps_across = beyond_side ? floor_div(x, width) : 0;
  const std::int64_t laps_down = beyond_end ? floor_div(y, height) : 0;
  if (!grid.mirrors_x()) {
    x += laps_down * grid.shift_x();
  } else if (laps_down % 2 != 0) {
    x = width - 1 - grid.shift_x() - x;
  }
  if (!grid.mirrors_y()) {
    y += laps_across * grid.shift_y();
  } else if (laps_across % 2 != 0) {
    y = height - 1 - grid.shift_y() - y;
  }
  return Position{width == 0 ? x : floor_mod(x, width), height == 0 ? y : floor_mod(y, height)};
}

}  // namespace gladder::life::reference
