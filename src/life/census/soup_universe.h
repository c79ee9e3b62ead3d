#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engine/grid.h"
#include "engine/kernel/window_kernel.h"
#include "objects/cell_list.h"
#include "pattern/bits.h"
#include "platform/pages.h"

namespace gladder::life {

/// A cell of a universe: y in the high half and x in the low, so that reading order is number
/// order.
using PackedCell = std::uint32_t;
constexpr PackedCell pack(std::int64_t x, std::int64_t y) {
  return static_cast<PackedCell>(y << 16 | x);
}
constexpr Position position_of(PackedCell cell) { return {cell & 0xffff, cell >> 16}; }

/// The sparse engine cut down for soups: a fixed square of tiles, so that nothing is looked up or
/// allocated. Emptying it wipes only the tiles that were used.
///
/// As in that engine, there are two copies of the cells. A round runs a few generations, reading
/// one copy and writing the other, and visits only the tiles that are awake: those near a change.
class SoupUniverse {
 public:
  static constexpr int kTiles = 64;
  static constexpr int kSide = kTiles * TilePlane::kSide;
  static constexpr Area kAllTiles{0, 0, kTiles, kTiles};
  /// Cells must stay within these.
  static constexpr Area kInnerTiles{1, 1, kTiles - 1, kTiles - 1};

  /// The cells of a tile that are not dead.
  using TileRows = std::array<std::uint32_t, TilePlane::kSide>;

  SoupUniverse(const BitRule& rule, Simd simd);

  /// The cells that these tiles cover, in either copy.
  [[nodiscard]] static Area cells_of(const Area& tiles);
  /// A bit for each column of tiles in the area.
  [[nodiscard]] static std::uint64_t columns_of(const Area& tiles) {
    return low_bits(tiles.right) & ~low_bits(tiles.left);
  }

  void clear();
  /// Sets cells from `first` rightward, lowest bit first. They go into both copies, as if they had
  /// been there for a round. `wake` must follow.
  void set(Position first, std::uint32_t cells, State state = 1);
  /// Wakes the tiles that can see any of these cells.
  void wake(const Area& cells);
  /// Forgets the previous round and wakes every tile near a cell. A tile that sleeps through rounds
  /// of one length may change in rounds of another, so call it when the length changes.
  void restart();
  /// Empties these tiles.
  void erase(const Area& tiles);

  /// Returns whether all cells are still within the limits.
  bool run_round(Stride stride);
  [[nodiscard]] bool is_asleep() const { return awake_count_ == 0; }
  /// Sets the tiles, all inner ones, that `run_round` expects the cells to stay within.
  void set_limits(const Area& tiles);

  /// A bit for each tile in a row that has cells in either copy.
  [[nodiscard]] std::uint64_t occupied(std::int64_t row) const {
    return occupied_[0].row(row) | occupied_[1].row(row);
  }
  [[nodiscard]] int count_occupied() const;
  [[nodiscard]] std::size_t count_awake() const { return awake_count_; }
  /// Rows of tiles outside this have no cells.
  [[nodiscard]] Area reach() const { return reach_; }
  /// Equal whenever the same tiles are awake with the same cells.
  [[nodiscard]] std::uint64_t hash_of_awake() const;
  /// Whether every occupied tile among these is awake.
  [[nodiscard]] bool is_all_awake(const Area& tiles) const;
  [[nodiscard]] bool has_two_states() const { return rule_.planes == 1; }

  /// Calls `visit(corner)` for each of these tiles that has cells.
  template <class Visit>
  void for_each_corner(const Area& tiles, Visit visit) const;
  /// The same, as `visit(corner, rows)`.
  template <class Visit>
  void for_each_tile(const Area& tiles, Visit visit) const;
  /// Adds the cells of these tiles, tile by tile.
  void list_cells(const Area& tiles, std::vector<PackedCell>& cells);
  /// With their states, and in reading order. Puts `cells` in that order too.
  [[nodiscard]] Cells unpack(std::span<PackedCell> cells) const;
  [[nodiscard]] Cells cells_in(const Area& tiles);

 private:
  /// Tiles have spare ones around them. The pitch is no power of two, which would put a column of
  /// tiles in one set of the cache.
  static constexpr int kPitch = kTiles + 8;
  static constexpr int kIds = (kTiles + 3) * kPitch;
  static constexpr TileId id_of(std::int64_t x, std::int64_t y) {
    return static_cast<TileId>((y + 1) * kPitch + x + 8);
  }

  /// A bit for each tile, by id.
  struct TileBits {
    [[nodiscard]] std::uint64_t row(std::int64_t y) const;
    void set_row(std::int64_t y, std::uint64_t tiles);

    std::array<std::uint8_t, kIds / 8> bytes{};
  };

  [[nodiscard]] std::span<TilePlane> planes(TileId tile, int copy) const {
    const auto count = static_cast<std::size_t>(rule_.planes);
    return {planes_.as<TilePlane>() + ((2 * tile + copy) * count), count};
  }
  template <class Visit>
  void for_each_occupied(const Area& tiles, int copy, Visit visit) const;
  [[nodiscard]] PackedCell corner_of(std::int64_t x, std::int64_t y) const {
    const int offset = copy_ * TilePlane::kMargin;
    return pack((x * TilePlane::kSide) + offset, (y * TilePlane::kSide) + offset);
  }
  [[nodiscard]] TileRows rows_of(TileId tile) const;
  [[nodiscard]] State state_of(PackedCell cell) const;
  void wipe(TileId tile, int copy);
  void wake_tile(TileId tile);
  template <int kFromCopy>
  bool deliver_wakes(std::size_t count);

  const BitRule& rule_;
  const WindowKernel& kernel_;
  Pages planes_;
  int copy_ = 0;
  bool has_restarted_ = false;

  /// These three are indexed by the copy that a round reads.
  std::array<std::vector<TileJob>, 2> jobs_;
  std::array<std::array<std::uint8_t, kIds>, 2> is_awake_{};
  std::array<TileBits, 2> occupied_;
  std::size_t awake_count_ = 0;
  std::vector<TileChange> changes_;
  /// For `list_cells`.
  struct LiveRow {
    PackedCell start;
    std::uint32_t cells;
  };
  std::vector<LiveRow> live_rows_;
  Area limits_;
  TileBits within_limits_;
  Area reach_;
};

inline std::uint64_t SoupUniverse::TileBits::row(std::int64_t y) const {
  std::uint64_t tiles = 0;
  std::memcpy(&tiles, &bytes[id_of(0, y) / 8], sizeof tiles);
  return tiles;
}

template <class Visit>
void SoupUniverse::for_each_occupied(const Area& tiles, int copy, Visit visit) const {
  const Area part = tiles & reach_;
  const std::uint64_t columns = columns_of(tiles);
  for (std::int64_t y = part.top; y < part.bottom; ++y) {
    for (std::uint64_t row = occupied_[copy].row(y) & columns; row != 0; row &= row - 1)
      visit(std::countr_zero(row), y);
  }
}

template <class Visit>
void SoupUniverse::for_each_corner(const Area& tiles, Visit visit) const {
  for_each_occupied(tiles, copy_, [&](int x, std::int64_t y) { visit(corner_of(x, y)); });
}

template <class Visit>
void SoupUniverse::for_each_tile(const Area& tiles, Visit visit) const {
  for_each_occupied(tiles, copy_,
                    [&](int x, std::int64_t y) { visit(corner_of(x, y), rows_of(id_of(x, y))); });
}

}  // namespace gladder::life
