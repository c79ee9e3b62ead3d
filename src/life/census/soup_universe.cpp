#include "census/soup_universe.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "pattern/bits.h"

namespace gladder::life {
namespace {

constexpr int kCellsInTile = TilePlane::kSide;

}  // namespace

void SoupUniverse::TileBits::set_row(std::int64_t y, std::uint64_t tiles) {
  std::memcpy(&bytes[id_of(0, y) / 8], &tiles, sizeof tiles);
}

SoupUniverse::SoupUniverse(const BitRule& rule, Simd simd)
    : rule_(rule),
      kernel_(WindowKernel::get(simd)),
      planes_(sizeof(TilePlane) * 2 * kIds * rule.planes),
      jobs_{std::vector<TileJob>(kIds), std::vector<TileJob>(kIds)},
      changes_(kIds) {}

Area SoupUniverse::cells_of(const Area& tiles) {
  return {tiles.left * kCellsInTile, tiles.top * kCellsInTile,
          tiles.right * kCellsInTile + TilePlane::kMargin,
          tiles.bottom * kCellsInTile + TilePlane::kMargin};
}

void SoupUniverse::clear() {
  erase(kAllTiles);
  for (const TileJob& job : std::span(jobs_[copy_]).first(std::exchange(awake_count_, 0)))
    is_awake_[copy_][job[0]] = 0;
  copy_ = 0;
  reach_ = {};
  set_limits({});
}

void SoupUniverse::set(Position first, std::uint32_t cells, State state) {
  for (int copy = 0; cells != 0 && copy < 2; ++copy) {
    const auto x = static_cast<unsigned>(first.x - copy * TilePlane::kMargin);
    const auto y = static_cast<unsigned>(first.y - copy * TilePlane::kMargin);
    TileId tile = id_of(x / kCellsInTile, y / kCellsInTile);
    for (auto rest = std::uint64_t{cells} << x % kCellsInTile; rest != 0;
         rest >>= kCellsInTile, ++tile) {
      const std::uint32_t row = rest & TilePlane::kRowBits;
      for (int p = 0; p < rule_.planes; ++p)
        planes(tile, copy)[p].row(static_cast<int>(y % kCellsInTile)) |= row * (state >> p & 1U);
      occupied_[copy].bytes[tile / 8] |= static_cast<unsigned>(row != 0) << tile % 8;
    }
  }
}

void SoupUniverse::wake(const Area& cells) {
  const std::int64_t offset = (1 - copy_) * TilePlane::kMargin;
  const Area seen = cells.grown(TilePlane::kMargin);
  const Area tiles{(seen.left - offset) / kCellsInTile, (seen.top - offset) / kCellsInTile,
                   ceil_div(seen.right - offset, kCellsInTile),
                   ceil_div(seen.bottom - offset, kCellsInTile)};
  reach_ = hull(reach_, tiles.grown(1) & kAllTiles);
  for (std::int64_t y = tiles.top; y < tiles.bottom; ++y) {
    for (std::int64_t x = tiles.left; x < tiles.right; ++x) wake_tile(id_of(x, y));
  }
}

void SoupUniverse::wipe(TileId tile, int copy) {
  for (TilePlane& plane : planes(tile, copy)) plane = {};
}

void SoupUniverse::wake_tile(TileId tile) {
  const int step = 1 - 2 * copy_;
  jobs_[copy_][awake_count_] = {tile, tile + step, tile + step * kPitch,
                                tile + step * (kPitch + 1)};
  awake_count_ += 1 - std::exchange(is_awake_[copy_][tile], 1);
}

void SoupUniverse::restart() {
  has_restarted_ = true;
  for_each_occupied(kAllTiles, 1 - copy_, [&](int x, std::int64_t y) {
    wipe(id_of(x, y), 1 - copy_);
    occupied_[1 - copy_].set_row(y, 0);
  });
  const int step = 2 * copy_ - 1;
  for_each_occupied(kAllTiles, copy_, [&](int x, std::int64_t y) {
    for (int i = 0; i < 4; ++i) wake_tile(id_of(x + i % 2 * step, y + i / 2 * step));
  });
}

void SoupUniverse::erase(const Area& tiles) {
  for (int copy = 0; copy < 2; ++copy) {
    for_each_occupied(tiles, copy, [&](int x, std::int64_t y) {
      const TileId tile = id_of(x, y);
      wipe(tile, copy);
      occupied_[copy].bytes[tile / 8] ^= 1U << tile % 8;
    });
  }
}

bool SoupUniverse::run_round(Stride stride) {
  const std::size_t count = awake_count_;
  kernel_.step_tiles(
      rule_, stride,
      {planes_.as<TilePlane>(), copy_, {jobs_[copy_].data(), count}, changes_.data()});
  const bool is_within = copy_ == 0 ? deliver_wakes<0>(count) : deliver_wakes<1>(count);
  copy_ = 1 - copy_;
  // After a restart, the copy just read came from a round of the old length. Its tiles cannot be
  // compared with the next round's, so they stay awake.
  if (std::exchange(has_restarted_, false))
    for_each_occupied(kAllTiles, 1 - copy_, [&](int x, std::int64_t y) { wake_tile(id_of(x, y)); });
  if (!is_within) reach_ = reach_.grown(1) & kAllTiles;
  return is_within;
}

/// Lists the next round's jobs, without a branch, since which tiles wake cannot be predicted.
template <int kFromCopy>
bool SoupUniverse::deliver_wakes(std::size_t count) {
  using Ids = TileId __attribute__((vector_size(sizeof(TileJob))));
  constexpr TileId kStep = 1 - 2 * kFromCopy;
  constexpr TileJob kOffsets{0, kStep, kStep * kPitch, kStep * (kPitch + 1)};
  const TileJob* const jobs = jobs_[kFromCopy].data();
  const TileChange* const changes = changes_.data();
  TileJob* const next = jobs_[1 - kFromCopy].data();
  std::size_t woken = 0;
  unsigned strays = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const TileId tile = jobs[i][0];
    const TileChange change = changes[i];
    is_awake_[kFromCopy][tile] = 0;
    const unsigned bit = static_cast<unsigned>(change.occupied != 0) << tile % 8;
    std::uint8_t& byte = occupied_[1 - kFromCopy].bytes[tile / 8];
    byte = (byte & ~(1U << tile % 8)) | bit;
    strays |= bit & ~within_limits_.bytes[tile / 8];

    const std::array<bool, 4> is_seen = change.is_seen(kFromCopy);
    const Ids back = tile - std::bit_cast<Ids>(kOffsets);
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) {
      std::uint8_t& is_awake = is_awake_[1 - kFromCopy][tile + kOffsets[k]];
      const unsigned before = is_awake;
      const unsigned after = before | static_cast<unsigned>(is_seen[k]);
      is_awake = static_cast<std::uint8_t>(after);
      next[woken] = std::bit_cast<TileJob>(back + kOffsets[k]);
      woken += after - before;
    }
  }
  awake_count_ = woken;
  return strays == 0;
}

void SoupUniverse::set_limits(const Area& tiles) {
  if (tiles == limits_) return;
  for (std::int64_t y = limits_.top; y < limits_.bottom; ++y) within_limits_.set_row(y, 0);
  for (std::int64_t y = tiles.top; y < tiles.bottom; ++y)
    within_limits_.set_row(y, columns_of(tiles));
  limits_ = tiles;
  reach_ = hull(reach_, tiles);
}

int SoupUniverse::count_occupied() const {
  int count = 0;
  for (std::int64_t y = reach_.top; y < reach_.bottom; ++y) count += std::popcount(occupied(y));
  return count;
}

std::uint64_t SoupUniverse::hash_of_awake() const {
  std::uint64_t hash = 0;
  for (const TileJob& job : std::span(jobs_[copy_]).first(awake_count_)) {
    std::uint64_t sum = 0;
    for (const TilePlane& plane : planes(job[0], copy_)) {
      for (const std::uint64_t pair : std::bit_cast<std::array<std::uint64_t, 16>>(plane.words))
        sum = std::rotl(sum, 5) + pair;
    }
    hash += mix(sum, job[0]);
  }
  return hash;
}

bool SoupUniverse::is_all_awake(const Area& tiles) const {
  bool all = true;
  for_each_occupied(tiles, copy_,
                    [&](int x, std::int64_t y) { all &= is_awake_[copy_][id_of(x, y)] != 0; });
  return all;
}

SoupUniverse::TileRows SoupUniverse::rows_of(TileId tile) const {
  TileRows rows{};
  for (const TilePlane& plane : planes(tile, copy_)) {
#pragma GCC unroll 24
    for (int y = 0; y < kCellsInTile; ++y) rows[y] |= plane.row(y);
  }
  return rows;
}

// Written without branches on the cells, which the processor could not predict.
void SoupUniverse::list_cells(const Area& tiles, std::vector<PackedCell>& cells) {
  std::size_t count = 0;
  for_each_tile(tiles, [&](PackedCell corner, const TileRows& rows) {
    if (live_rows_.size() < count + kCellsInTile) live_rows_.resize(2 * (count + kCellsInTile));
    LiveRow* const live = live_rows_.data();
#pragma GCC unroll 24
    for (int y = 0; y < kCellsInTile; ++y) {
      live[count] = {corner + pack(0, y), rows[y]};
      count += rows[y] != 0 ? 1 : 0;
    }
  });
  for (LiveRow *row = live_rows_.data(), *const end = row + count; row != end;) {
    cells.push_back(row->start + std::countr_zero(row->cells));
    row += static_cast<int>((row->cells &= row->cells - 1) == 0);
  }
}

State SoupUniverse::state_of(PackedCell cell) const {
  if (has_two_states()) return 1;
  const auto [x, y] = position_of(cell - (copy_ * pack(TilePlane::kMargin, TilePlane::kMargin)));
  const std::span<TilePlane> tile = planes(id_of(x / kCellsInTile, y / kCellsInTile), copy_);
  unsigned state = 0;
  for (int p = 0; p < rule_.planes; ++p)
    state |= (tile[p].row(static_cast<int>(y % kCellsInTile)) >> x % kCellsInTile & 1U) << p;
  return static_cast<State>(state);
}

Cells SoupUniverse::unpack(std::span<PackedCell> cells) const {
  std::ranges::sort(cells);
  Cells unpacked(cells.size());
  std::ranges::transform(cells, unpacked.begin(), [&](PackedCell cell) {
    return LiveCell{position_of(cell).x, position_of(cell).y, state_of(cell)};
  });
  return unpacked;
}

Cells SoupUniverse::cells_in(const Area& tiles) {
  std::vector<PackedCell> cells;
  list_cells(tiles, cells);
  return unpack(cells);
}

}  // namespace gladder::life
