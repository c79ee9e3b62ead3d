#pragma once

#include <cstdint>
#include <optional>

namespace gladder::life {

/// How boards are dealt to the lanes of lane_kernel.h.
///
/// Where boards are few or large, each is cut into bands of rows, and a band takes a lane of its
/// own. That fills the vectors, and keeps the cells in the cache.
struct LaneLayout {
  /// The cheapest way to run `count` boards of this layout's size; nullopt if they are too large.
  [[nodiscard]] std::optional<LaneLayout> planned_for(std::int64_t count) const;

  /// The boards that run together.
  [[nodiscard]] std::int64_t capacity() const { return 8 * (lanes / bands); }
  /// Bands are equally tall, so the last may overlap the one before.
  [[nodiscard]] std::int64_t rows() const { return (height + bands - 1) / bands; }
  [[nodiscard]] std::int64_t first_row(int band) const;
  /// The cells of a band, with the margin of one around them.
  [[nodiscard]] std::int64_t padded_cells() const { return (rows() + 2) * (width + 2); }
  [[nodiscard]] std::int64_t cell_bytes() const { return planes * lanes; }
  /// Of one generation of `count` boards, in the time that B3/S23 takes for a vector in the cache.
  [[nodiscard]] double cost(std::int64_t count) const;

  std::int64_t width = 0;
  std::int64_t height = 0;
  int planes = 0;
  int lanes = 0;
  int bands = 1;
};

}  // namespace gladder::life
