#pragma once

#include <cmath>
#include <numbers>
#include <optional>

namespace gladder::life {

/// Where the blocks of a viewport lie as hexagons that stand on a corner, each row half a block
/// left of the one above. The unit is a hexagon's width.
struct HexagonLayout {
  static constexpr double kRowHeight = std::numbers::sqrt3 / 2;
  /// From the centre to a corner.
  static constexpr double kRadius = std::numbers::inv_sqrt3;

  [[nodiscard]] double width() const { return columns + ((rows - 1) / 2.0); }
  [[nodiscard]] double height() const { return ((rows - 1) * kRowHeight) + (2 * kRadius); }
  [[nodiscard]] double centre_x(int column, int row) const { return column + ((rows - row) / 2.0); }
  [[nodiscard]] static double centre_y(int row) { return (row * kRowHeight) + kRadius; }

  /// The index of the block at a point, counting row by row; nullopt beside the blocks.
  [[nodiscard]] std::optional<int> block_at(double x, double y) const {
    struct Candidate {
      int column;
      int row;
      double distance;
    };
    const auto nearest_in = [&](int row) {
      const int column = static_cast<int>(std::floor(x - centre_x(0, row) + 0.5));
      const double dx = x - centre_x(column, row);
      const double dy = y - centre_y(row);
      return Candidate{column, row, (dx * dx) + (dy * dy)};
    };
    const Candidate above = nearest_in(static_cast<int>(std::floor((y - kRadius) / kRowHeight)));
    const Candidate below = nearest_in(above.row + 1);
    const auto [column, row, distance] = above.distance <= below.distance ? above : below;
    if (column < 0 || column >= columns || row < 0 || row >= rows) return std::nullopt;
    return (row * columns) + column;
  }

  int columns;
  int rows;
};

}  // namespace gladder::life
