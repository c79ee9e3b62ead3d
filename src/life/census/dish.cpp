#include "census/dish.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "pattern/bits.h"

namespace gladder::life {
namespace {

constexpr int kTilesInBlock = BlockPlane::kTiles;
constexpr int kCellsInTile = BlockPlane::kTileSide;
constexpr int kLanesInTile = kCellsInTile / 4;

template <class Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// A tile by its block and its bit in a TileSet.
struct TileId {
  int block;
  int bit;

  static TileId at(std::int64_t x, std::int64_t y) {
    return {static_cast<int>(y / kTilesInBlock * 8 + x / kTilesInBlock),
            static_cast<int>(y % kTilesInBlock * 8 + x % kTilesInBlock + 9)};
  }
  [[nodiscard]] int x() const { return (block & 7) * kTilesInBlock + (bit & 7) - 1; }
  [[nodiscard]] int y() const { return (block >> 3) * kTilesInBlock + (bit >> 3) - 1; }
};

/// Where the rows of a tile start whose number is `quarter` modulo 4.
int first_word(int tile, int quarter) {
  return BlockPlane::index((tile & 7) - 1, 0) + quarter * BlockPlane::kLanes +
         ((tile >> 3) - 1) * kLanesInTile;
}

void wipe(BlockPlane& plane, int tile) {
  for (int quarter = 0; quarter < 4; ++quarter)
    std::fill_n(plane.words.data() + first_word(tile, quarter), kLanesInTile, 0);
}

template <class Visit>
void for_each_word_pair(const BlockPlane& plane, int tile, Visit visit) {
#pragma GCC unroll 12
  for (int i = 0; i < 12; ++i) {
    std::uint64_t pair = 0;
    std::memcpy(&pair, plane.words.data() + first_word(tile, i / 3) + i % 3 * 2, sizeof pair);
    visit(pair);
  }
}

}  // namespace

Dish::Dish(const SquareTransition& rule, Simd simd)
    : rule_(rule, false),
      kernel_(WindowKernel::get(simd)),
      planes_(2 * kStoredBlocks, BlockPlane{}) {}

void Dish::clear() {
  erase({0, 0, kTiles, kTiles});
  for_each_bit(awake_blocks_, [&](int block) { awake_[block] = 0; });
  awake_blocks_ = 0;
  at_rim_ = false;
}

void Dish::set(Position cell) {
  const auto x = static_cast<unsigned>(cell.x);
  const auto y = static_cast<unsigned>(cell.y);
  const TileId tile = TileId::at(x / kCellsInTile, y / kCellsInTile);
  const int word = BlockPlane::index((tile.bit & 7) - 1, static_cast<int>(y % BlockPlane::kSide));
  for (int copy = 0; copy < 2; ++copy)
    plane(tile.block, copy).words[word] |= 1U << (x % kCellsInTile + BlockPlane::kMargin);
  occupied_[y / kCellsInTile] |= std::uint64_t{1} << x / kCellsInTile;
}

void Dish::wake(const Area& cells) {
  const Area seen = cells.grown(BlockPlane::kMargin) & Area{0, 0, kSide, kSide};
  for (std::int64_t y = seen.top / kCellsInTile; y * kCellsInTile < seen.bottom; ++y) {
    for (std::int64_t x = seen.left / kCellsInTile; x * kCellsInTile < seen.right; ++x) {
      const TileId tile = TileId::at(x, y);
      wake_in(tile.block, TileSet{1} << tile.bit);
    }
  }
}

void Dish::restart() {
  const TileRows& rows = occupied();
  for (int y = 0; y < kTiles; ++y) {
    for_each_bit(rows[y], [&](int x) {
      const TileId tile = TileId::at(x, y);
      wipe(plane(tile.block, 1 - copy_), tile.bit);
      wake_in(tile.block, TileSet{1} << tile.bit);
    });
  }
  run_round(0);
}

void Dish::wake_in(int block, TileSet tiles) {
  awake_[block] |= tiles;
  awake_blocks_ |= std::uint64_t{tiles != 0} << block;
}

void Dish::erase(const Area& tiles) {
  (void)occupied();
  const std::uint64_t columns = low_bits(tiles.right) & ~low_bits(tiles.left);
  for (std::int64_t y = tiles.top; y < tiles.bottom; ++y) {
    for_each_bit(occupied_[y] & columns, [&](int x) {
      const TileId tile = TileId::at(x, y);
      for (int copy = 0; copy < 2; ++copy) wipe(plane(tile.block, copy), tile.bit);
    });
    occupied_[y] &= ~columns;
  }
}

bool Dish::run_round(int generations) {
  if (at_rim_) return false;
  ran_blocks_ = std::exchange(awake_blocks_, 0);
  stale_blocks_ |= ran_blocks_;

  std::array<BlockJob, kBlocks * kBlocks> jobs;
  BlockJob* job = jobs.data();
  for_each_bit(ran_blocks_, [&](int block) {
    BlockPlane* const in = &plane(block, copy_);
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i) job->around[i] = in + 2 * ((i / 3 - 1) * 8 + i % 3 - 1);
    job->out = &plane(block, 1 - copy_);
    stale_[block] |= ran_[block] = job++->tiles = std::exchange(awake_[block], 0);
  });
  kernel_.step_tiles(rule_, {generations, false}, {jobs.data(), job});
  job = jobs.data();
  for_each_bit(ran_blocks_, [&](int block) {
    const TileSet affected = job++->affected;
    wake_in(block, affected & kInnerTiles);
    for_each_neighbour_in(affected, [&](int dx, int dy, TileSet tiles) {
      const int x = (block & 7) + dx;
      const int y = (block >> 3) + dy;
      if (x < 0 || y < 0 || x == kBlocks || y == kBlocks) {
        at_rim_ = true;
      } else {
        wake_in(8 * y + x, tiles);
      }
    });
  });
  copy_ = 1 - copy_;
  return true;
}

bool Dish::has_cells(int block, int copy, int tile) const {
  std::uint64_t any = 0;
  for_each_word_pair(plane(block, copy), tile, [&](std::uint64_t pair) { any |= pair; });
  return any != 0;
}

void Dish::set_fence(const Area& tiles) { fence_ = tiles; }

bool Dish::has_spread_beyond_fence() const {
  bool spread = false;
  for_each_bit(ran_blocks_, [&](int block) {
    const TileId corner{block, 0};
    const auto span = [](std::int64_t from, std::int64_t to, int scale) {
      return low_bits(std::clamp<std::int64_t>(to, 0, 8) * scale) &
             ~low_bits(std::clamp<std::int64_t>(from, 0, 8) * scale);
    };
    const TileSet inside =
        span(fence_.left - corner.x(), fence_.right - corner.x(), 1) * 0x0101010101010101 &
        span(fence_.top - corner.y(), fence_.bottom - corner.y(), 8);
    for_each_bit(ran_[block] & ~inside, [&](int tile) { spread |= has_cells(block, copy_, tile); });
  });
  return spread;
}

const Dish::TileRows& Dish::occupied() {
  for_each_bit(std::exchange(stale_blocks_, 0), [&](int block) {
    for_each_bit(std::exchange(stale_[block], 0), [&](int bit) {
      const TileId tile{block, bit};
      const std::uint64_t has =
          static_cast<int>(has_cells(block, 0, bit)) | static_cast<int>(has_cells(block, 1, bit));
      occupied_[tile.y()] =
          (occupied_[tile.y()] & ~(std::uint64_t{1} << tile.x())) | has << tile.x();
    });
  });
  return occupied_;
}

std::uint64_t Dish::hash_of_awake() const {
  std::uint64_t hash = 0;
  for_each_bit(awake_blocks_, [&](int block) {
    for_each_bit(awake_[block], [&](int tile) {
      std::uint64_t sum = 0;
      for_each_word_pair(plane(block, copy_), tile,
                         [&](std::uint64_t pair) { sum = std::rotl(sum, 5) + pair; });
      hash += mix(sum, 64 * block + tile);
    });
  });
  return hash;
}

bool Dish::is_all_awake(const Area& tiles) const {
  bool all = true;
  for (std::int64_t y = tiles.top; all && y < tiles.bottom; ++y) {
    for_each_bit(occupied_[y] & low_bits(tiles.right) & ~low_bits(tiles.left), [&](int x) {
      const TileId tile = TileId::at(x, y);
      all &= (awake_[tile.block] >> tile.bit & 1) != 0;
    });
  }
  return all;
}

void Dish::list_cells(const Area& tiles, std::vector<PackedCell>& cells) {
  const TileRows& rows = occupied();
  for (std::int64_t row = tiles.top; row < tiles.bottom; ++row) {
    for_each_bit(rows[row] & low_bits(tiles.right) & ~low_bits(tiles.left), [&](int column) {
      const TileId tile = TileId::at(column, row);
      const std::uint32_t* const words =
          plane(tile.block, copy_).words.data() + first_word(tile.bit, 0);
      const auto word_of = [&](int y) { return words[(y & 3) * BlockPlane::kLanes + (y >> 2)]; };
      // Most rows are empty, and finding them without branches is what makes this quick.
      std::uint32_t live_rows = 0;
#pragma GCC unroll 24
      for (int y = 0; y < kCellsInTile; ++y)
        live_rows |= static_cast<std::uint32_t>(word_of(y) != 0) << y;
      for_each_bit(live_rows, [&](int y) {
        const PackedCell start =
            pack(column * kCellsInTile, row * kCellsInTile + y) - BlockPlane::kMargin;
        for_each_bit(word_of(y), [&](int x) { cells.push_back(start + x); });
      });
    });
  }
}

}  // namespace gladder::life
