#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/grid.h"
#include "engine/kernel/window_kernel.h"
#include "engine/sparse/tile_set.h"
#include "gladder/memory_budget.h"
#include "pattern/place_table.h"
#include "platform/pages.h"

namespace gladder::life {

/// The cells that one copy of the tile at `place` holds.
constexpr Area area_of_tile(Position place, int copy) {
  const std::int64_t left = place.x * TilePlane::kSide + copy * TilePlane::kMargin;
  const std::int64_t top = place.y * TilePlane::kSide + copy * TilePlane::kMargin;
  return {left, top, left + TilePlane::kSide, top + TilePlane::kSide};
}

/// The place of member `index` of the TileJob that reads the tile at `place` from a copy.
constexpr Position place_in_job(Position place, int from_copy, int index) {
  const int step = 1 - 2 * from_copy;
  return {place.x + index % 2 * step, place.y + index / 2 * step};
}

/// The tiles that exist, by place and by id.
class TileMap {
 public:
  /// A tile of dead cells that is never written. It stands for all that do not exist.
  static constexpr TileId kNowhere = 0;

  /// Tiles count against the budget of `room_for_pattern`, which grows with them unless it is
  /// empty.
  TileMap(const Grid& grid, int planes, Reservation& room_for_pattern);

  /// The memory that a Pattern of the tiles can take, and the making of it.
  [[nodiscard]] double bytes_as_pattern() const { return bytes_as_pattern(end()); }

  [[nodiscard]] TileId find(Position place) const { return ids_.find(place); }
  /// Makes the tile if need be, which may move all planes. Returns kNowhere if it would lie off the
  /// grid. Throws LimitError if the memory budget leaves no room.
  TileId obtain(Position place);

  /// One past the highest id so far. Those that are not in use hold no cells.
  [[nodiscard]] TileId end() const { return static_cast<TileId>(places_.size()); }
  [[nodiscard]] Position place(TileId tile) const { return places_[tile]; }
  [[nodiscard]] TilePlane* planes(TileId tile, int copy) const {
    return cells_.as<TilePlane>() + (2 * std::size_t{tile} + copy) * planes_;
  }
  [[nodiscard]] bool is_empty(TileId tile, int copy) const;
  /// By id.
  [[nodiscard]] const TileJob* jobs(int from_copy) const { return jobs_[from_copy].data(); }
  /// The tiles in a group that have a window which reaches past the edge of the grid.
  [[nodiscard]] std::uint64_t at_edge(std::uint32_t group) const { return at_edge_[group]; }

  /// Reuses the tiles that are asleep and empty, once there are enough to repay the search.
  void recycle(std::span<const TileGroup> awake);

 private:
  [[nodiscard]] bool is_in_use(TileId tile) const { return jobs_[0][tile][0] != kNowhere; }
  [[nodiscard]] double bytes_as_pattern(std::size_t tiles) const;
  void add_spares();
  void link(TileId tile, TileId replacement);

  const Grid& grid_;
  int planes_;
  Reservation& room_for_pattern_;
  Reservation memory_;
  Pages cells_;
  std::array<std::vector<TileJob>, 2> jobs_;
  std::vector<Position> places_;
  std::vector<std::uint64_t> at_edge_;
  PlaceTable ids_;
  std::vector<TileId> spares_;
  std::size_t in_use_ = 0;
  std::size_t recycle_at_ = 0;
};

}  // namespace gladder::life
