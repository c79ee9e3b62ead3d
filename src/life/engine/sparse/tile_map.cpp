#include "engine/sparse/tile_map.h"

#include <algorithm>

#include "engine/placement.h"
#include "gladder/error.h"

namespace gladder::life {

TileMap::TileMap(const Grid& grid, int planes, Reservation& room_for_pattern)
    : grid_(grid),
      planes_(planes),
      room_for_pattern_(room_for_pattern),
      memory_(room_for_pattern.budget()) {
  add_spares();
}

TileId TileMap::obtain(Position place) {
  TileId& id = ids_[place];
  if (id != kNowhere) return id;
  const Area first = area_of_tile(place, 0);
  const Area both{first.left, first.top, first.right + TilePlane::kMargin,
                  first.bottom + TilePlane::kMargin};
  if ((both & grid_.area()).empty()) return kNowhere;

  if (spares_.empty()) add_spares();
  const TileId tile = spares_.back();
  spares_.pop_back();
  ++in_use_;
  places_[tile] = place;
  id = tile;
  at_edge_[tile / 64] &= ~(std::uint64_t{1} << tile % 64);
  if (!grid_.contains(both.grown(TilePlane::kMargin)))
    at_edge_[tile / 64] |= std::uint64_t{1} << tile % 64;
  for (int copy = 0; copy < 2; ++copy) {
    for (int i = 1; i < 4; ++i) jobs_[copy][tile][i] = ids_[place_in_job(place, copy, i)];
  }
  link(tile, tile);
  return tile;
}

void TileMap::link(TileId tile, TileId replacement) {
  for (int copy = 0; copy < 2; ++copy) {
    TileJob& job = jobs_[copy][tile];
    job[0] = replacement;
    // What this writes for kNowhere is never read.
    for (int i = 1; i < 4; ++i) jobs_[1 - copy][job[i]][i] = replacement;
  }
}

bool TileMap::is_empty(TileId tile, int copy) const {
  std::uint32_t any = 0;
  for (const TilePlane& plane : std::span(planes(tile, copy), planes_)) {
    for (const std::uint32_t word : plane.words) any |= word;
  }
  return any == 0;
}

double TileMap::bytes_as_pattern(std::size_t tiles) const {
  constexpr double kLeavesInTile =
      1.0 * TilePlane::kSide * TilePlane::kSide / (kLeafSide * kLeafSide);
  // Tiles do not line up with leaves, so those at the rim of a pattern touch more than their share.
  return 1.5 * life::bytes_as_pattern(static_cast<double>(tiles) * kLeavesInTile, planes_);
}

void TileMap::add_spares() {
  constexpr double kBytesBesideCells = 80;
  constexpr std::size_t kMostTiles = std::size_t{1} << 31;
  const std::size_t before = places_.size();
  const std::size_t tile_bytes = 2 * planes_ * sizeof(TilePlane);
  const std::size_t after = before + std::max<std::size_t>(64, before / 256 * 64);
  const std::size_t room =
      after * tile_bytes > cells_.size() ? Pages::roomy(after * tile_bytes) : cells_.size();
  if (after > kMostTiles) throw LimitError("the pattern has too many tiles for the sparse engine");
  if (room_for_pattern_.size() > 0)
    room_for_pattern_.resize(bytes_as_pattern(after), "the pattern");
  memory_.resize(
      static_cast<double>(room) + kBytesBesideCells * static_cast<double>(after) + ids_.bytes(),
      "the pattern");

  cells_.resize(room);
  for (std::vector<TileJob>& jobs : jobs_) jobs.resize(after);
  at_edge_.resize(after / 64);
  spares_.reserve(after);
  places_.resize(after);
  for (auto tile = static_cast<TileId>(after - 1); tile >= before && tile != kNowhere; --tile)
    spares_.push_back(tile);
}

void TileMap::recycle(std::span<const TileGroup> awake) {
  if (in_use_ < recycle_at_) return;
  std::vector<std::uint64_t> is_awake(end() / 64);
  for (const TileGroup& group : awake) is_awake[group.number] = group.tiles;
  spares_.clear();
  for (TileId tile = end() - 1; tile != kNowhere; --tile) {
    if (is_in_use(tile) && (is_awake[tile / 64] >> tile % 64 & 1) == 0 && is_empty(tile, 0) &&
        is_empty(tile, 1)) {
      link(tile, kNowhere);
      ids_[places_[tile]] = kNowhere;
      --in_use_;
    }
    if (!is_in_use(tile)) spares_.push_back(tile);
  }
  ids_.trim();
  recycle_at_ = std::max<std::size_t>(in_use_ + in_use_ / 2, end() / 2) + 256;
}

}  // namespace gladder::life
