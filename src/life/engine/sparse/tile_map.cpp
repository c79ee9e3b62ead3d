#include "engine/sparse/tile_map.h"

#include <algorithm>
#include <bit>

#include "engine/placement.h"

namespace gladder::life {

TileMap::TileMap(const Grid& grid, int planes, MemoryBound memory)
    : grid_(grid), planes_(planes), memory_(memory) {
  add_spares();
}

std::size_t TileMap::slot_of(Position place) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = PositionHash()(place) & mask;
  while (slots_[slot] != kNowhere && places_[slots_[slot]] != place) slot = (slot + 1) & mask;
  return slot;
}

TileId TileMap::obtain(Position place) {
  if (const TileId known = find(place); known != kNowhere) return known;
  const Area first = area_of_tile(place, 0);
  const Area both{first.left, first.top, first.right + TilePlane::kMargin,
                  first.bottom + TilePlane::kMargin};
  if ((both & grid_.area()).empty()) return kNowhere;

  if (spares_.empty()) add_spares();
  const TileId tile = spares_.back();
  spares_.pop_back();
  ++in_use_;
  places_[tile] = place;
  slots_[slot_of(place)] = tile;
  at_edge_[tile / 64] &= ~(std::uint64_t{1} << tile % 64);
  if (!grid_.contains(both.grown(TilePlane::kMargin)))
    at_edge_[tile / 64] |= std::uint64_t{1} << tile % 64;
  for (int copy = 0; copy < 2; ++copy) {
    for (int i = 1; i < 4; ++i) jobs_[copy][tile][i] = find(place_in_job(place, copy, i));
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

void TileMap::add_spares() {
  constexpr double kBytesBesideCells = 100;
  constexpr std::size_t kMostTiles = std::size_t{1} << 31;
  const std::size_t before = places_.size();
  const std::size_t tile_bytes = 2 * planes_ * sizeof(TilePlane);
  const std::size_t after = before + std::max<std::size_t>(64, before / 256 * 64);
  // Room is kept for the Pattern that the tiles will become, with its drawing.
  const double leaves =
      static_cast<double>(after) * TilePlane::kSide * TilePlane::kSide / (kLeafSide * kLeafSide);
  const double more = static_cast<double>((after - before) * tile_bytes) +
                      kBytesBesideCells * static_cast<double>(after) +
                      1.5 * bytes_as_pattern(leaves, planes_);
  if (after > kMostTiles || !memory_.allows(more)) memory_.refuse("the pattern");

  // Address space is free, and taking it in large steps keeps the cells on huge pages.
  if (after * tile_bytes > cells_.size()) cells_.resize(Pages::roomy(after * tile_bytes));
  for (std::vector<TileJob>& jobs : jobs_) jobs.resize(after);
  at_edge_.resize(after / 64);
  spares_.reserve(after);
  if (slots_.size() < 4 * after) {
    slots_ = std::vector<TileId>(std::bit_ceil(4 * after));
    rebuild_slots();
  }
  places_.resize(after);
  for (auto tile = static_cast<TileId>(after - 1); tile >= before && tile != kNowhere; --tile)
    spares_.push_back(tile);
}

void TileMap::rebuild_slots() {
  std::ranges::fill(slots_, kNowhere);
  for (TileId tile = 1; tile < end(); ++tile) {
    if (is_in_use(tile)) slots_[slot_of(places_[tile])] = tile;
  }
}

void TileMap::recycle(const TileSet& awake) {
  if (in_use_ < recycle_at_) return;
  spares_.clear();
  for (TileId tile = end() - 1; tile != kNowhere; --tile) {
    if (is_in_use(tile) && !awake.has(tile) && is_empty(tile, 0) && is_empty(tile, 1)) {
      link(tile, kNowhere);
      --in_use_;
    }
    if (!is_in_use(tile)) spares_.push_back(tile);
  }
  rebuild_slots();
  recycle_at_ = std::max<std::size_t>(in_use_ + in_use_ / 2, end() / 2) + 256;
}

}  // namespace gladder::life
