#include "engine/kernel/window_kernel.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "pattern/node.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernel/window_kernel.cpp"
#include <hwy/foreach_target.h>

#include "engine/kernel/window-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gladder::life::HWY_NAMESPACE {
namespace {

/// Conway's Life gets a loop of its own, with one plane and no call, so that nothing spills.
template <bool kConway>
struct Runner {
  static constexpr int kCapacity = kConway ? 1 : kMaxPlanes;

  [[nodiscard]] HWY_INLINE int planes() const { return kConway ? 1 : rule.planes; }

  HWY_INLINE void run(Registers* windows, int count) const {
    if constexpr (kConway) {
      run_conway(windows, count, stride.generations);
    } else {
      for (int i = 0; i < count; ++i)
        run_any_rule(rule, stride, windows + i * rule.planes, nullptr);
    }
  }

  const BitRule& rule;
  Stride stride;
};

bool is_plain_conway(const BitRule& rule) {
  return rule.circuit == BitRule::Circuit::life && rule.planes == 1;
}

void step_window(const BitRule& rule, Stride stride, Window* planes, const Window& inside) {
  Registers window[kMaxPlanes];
  Registers mask;
  std::memcpy(window, planes, rule.planes * sizeof(Window));
  std::memcpy(&mask, &inside, sizeof mask);
  run_any_rule(rule, stride, window, &mask);
  std::memcpy(static_cast<void*>(planes), window, rule.planes * sizeof(Window));
}

/// Where the three columns of a tile's window start, and in which of three blocks side by side.
struct TileColumns {
  std::uint16_t west_block;
  std::uint16_t east_block;
  std::uint16_t west;
  std::uint16_t middle;
  std::uint16_t east;
};

/// By the tile's bit in a TileSet.
constexpr auto kTileColumns = [] {
  constexpr int kTiles = BlockPlane::kTiles;
  std::array<TileColumns, 64> table{};
  for (int row = 0; row < kTiles; ++row) {
    for (int column = 0; column < kTiles; ++column) {
      const auto start = [&](int from) {
        return static_cast<std::uint16_t>(BlockPlane::index((from + kTiles) % kTiles, 0) + 6 * row -
                                          1);
      };
      table[std::countr_zero(tile_at(column, row))] = {
          static_cast<std::uint16_t>(column == 0 ? 0 : 1),
          static_cast<std::uint16_t>(column == kTiles - 1 ? 2 : 1), start(column - 1),
          start(column), start(column + 1)};
    }
  }
  return table;
}();

/// By the lanes of a window that changed: the tiles above, at and below it that see that.
constexpr auto kRowsAffected = [] {
  std::array<std::uint32_t, 256> table{};
  for (unsigned lanes = 1; lanes < 256; ++lanes)
    table[lanes] = (lanes >> 1 & 1) | 1 << 8 | (lanes >> 6 & 1) << 16;
  return table;
}();

/// Joins three columns of tiles into the middle one's window, from `lanes` further down.
HWY_INLINE Registers join_columns(const BlockPlane* const* blocks, int plane, const TileColumns& at,
                                  int lanes) {
  const std::uint32_t* const west = blocks[at.west_block][plane].words.data() + (at.west + lanes);
  const std::uint32_t* const middle = blocks[1][plane].words.data() + (at.middle + lanes);
  const std::uint32_t* const east = blocks[at.east_block][plane].words.data() + (at.east + lanes);
  Registers window;
  GLADDER_EACH_VECTOR(i) {
    const int offset = i * BlockPlane::kLanes;
    window.rows[i] =
        gate<0xfe>(load_rows(west + offset) >> BlockPlane::kTileSide, load_rows(middle + offset),
                   load_rows(east + offset) << BlockPlane::kTileSide);
  }
  return window;
}

HWY_INLINE void load_tile(const BlockPlane* const* around, int plane, int tile, Registers& out) {
  const TileColumns& at = kTileColumns[tile];
  Registers window = join_columns(around + 3, plane, at, 0);
  if (tile < std::countr_zero(tile_at(0, 1))) {
    const Registers north = join_columns(around, plane, at, BlockPlane::kLanes);
    GLADDER_EACH_VECTOR(i)
    window.rows[i] = __builtin_shufflevector(window.rows[i], north.rows[i], 8, 1, 2, 3, 4, 5, 6, 7);
  } else if (tile >= std::countr_zero(tile_at(0, BlockPlane::kTiles - 1))) {
    const Registers south = join_columns(around + 6, plane, at, -BlockPlane::kLanes);
    GLADDER_EACH_VECTOR(i)
    window.rows[i] =
        __builtin_shufflevector(window.rows[i], south.rows[i], 0, 1, 2, 3, 4, 5, 6, 15);
  }
  GLADDER_EACH_VECTOR(i) out.rows[i] = window.rows[i];
}

/// Returns the bits that changed, with the four vectors laid over each other.
HWY_INLINE EightRows store_tile(const Registers& window, int tile, BlockPlane& out) {
  constexpr std::uint32_t kBits = BlockPlane::kTileBits;
  const EightRows own = {0, kBits, kBits, kBits, kBits, kBits, kBits, 0};
  std::uint32_t* const first = out.words.data() + kTileColumns[tile].middle;
  EightRows changes = {};
  GLADDER_EACH_VECTOR(i) {
    const EightRows old = load_rows(first + i * BlockPlane::kLanes);
    const EightRows changed = (old ^ window.rows[i]) & own;
    const EightRows updated = old ^ changed;
    std::memcpy(first + i * BlockPlane::kLanes, &updated, sizeof updated);
    changes |= changed;
  }
  return changes;
}

/// The tile with these changes and the neighbours that see them.
HWY_INLINE TileSet tiles_affected(EightRows changes, int tile) {
  constexpr std::uint32_t kMarginBits = (1U << BlockPlane::kMargin) - 1;
  const TileSet around_first =
      kRowsAffected[nonzero_lanes(changes & kMarginBits << BlockPlane::kMargin)] +
      2 * kRowsAffected[nonzero_lanes(changes)] +
      4 * kRowsAffected[nonzero_lanes(changes & kMarginBits << BlockPlane::kTileSide)];
  return around_first << (tile - std::countr_zero(tile_at(0, 0)));
}

// Tiles are gathered, run and put back in three passes over a batch. Each pass is then a short
// chain of instructions, so the CPU works on several tiles at once and their cache misses overlap.
template <bool kConway>
HWY_NOINLINE void step_tiles_with(Runner<kConway> runner, std::span<BlockJob> jobs) {
  constexpr int kBatch = 16;
  constexpr int kCapacity = kBatch + BlockPlane::kTiles * BlockPlane::kTiles;
  const int planes = runner.planes();
  Registers windows[kCapacity * Runner<kConway>::kCapacity];
  BlockJob* owners[kCapacity];
  std::uint8_t tiles[kCapacity];
  for (auto job = jobs.begin(); job != jobs.end();) {
    int count = 0;
    for (; job != jobs.end() && count < kBatch; ++job) {
      job->affected = 0;
      for (TileSet rest = job->tiles; rest != 0; rest &= rest - 1, ++count) {
        const int tile = __builtin_ctzll(rest);
        owners[count] = &*job;
        tiles[count] = static_cast<std::uint8_t>(tile);
        for (int p = 0; p < planes; ++p)
          load_tile(job->around.data(), p, tile, windows[count * planes + p]);
      }
    }
    // A busy block is likely to follow, and its memory can arrive while these run.
    const bool fetches = job != jobs.end() && __builtin_popcountll(job->tiles) >= kBatch / 2;
    for (int first = 0, line = 0; first < count; first += 2) {
      for (const int end = line + 4; fetches && line < std::min<int>(end, sizeof(BlockPlane) / 64);
           ++line) {
        __builtin_prefetch(job->around[4]->words.data() + 16 * line);
        __builtin_prefetch(job->out->words.data() + 16 * line, 1);
      }
      runner.run(windows + first * planes, std::min(2, count - first));
    }
    for (int i = 0; i < count; ++i) {
      EightRows changes = {};
      for (int p = 0; p < planes; ++p)
        changes |= store_tile(windows[i * planes + p], tiles[i], owners[i]->out[p]);
      owners[i]->affected |= tiles_affected(changes, tiles[i]);
    }
  }
}

void step_tiles(const BitRule& rule, Stride stride, std::span<BlockJob> jobs) {
  if (is_plain_conway(rule)) {
    step_tiles_with<true>({rule, stride}, jobs);
  } else {
    step_tiles_with<false>({rule, stride}, jobs);
  }
}

using LeafRows = std::uint16_t __attribute__((vector_size(32)));
using FourWords = std::uint64_t __attribute__((vector_size(32)));

HWY_INLINE void load_leaves(const LeafJob& job, int plane, Registers& window) {
  LeafRows leaves[4];
  GLADDER_EACH_VECTOR(q) std::memcpy(&leaves[q], job.quadrants[q] + 4 * plane, sizeof(LeafRows));
  // Each holds one half of vectors 0 and 2, or of vectors 1 and 3.
  EightRows even[2];
  EightRows odd[2];
  for (int south = 0; south < 2; ++south) {
    const LeafRows west = leaves[2 * south];
    const LeafRows east = leaves[2 * south + 1];
    even[south] = EightRows(__builtin_shufflevector(west, east, 0, 16, 1, 17, 2, 18, 3, 19, 8, 24,
                                                    9, 25, 10, 26, 11, 27));
    odd[south] = EightRows(__builtin_shufflevector(west, east, 4, 20, 5, 21, 6, 22, 7, 23, 12, 28,
                                                   13, 29, 14, 30, 15, 31));
  }
  window.rows[0] = __builtin_shufflevector(even[0], even[1], 0, 1, 2, 3, 8, 9, 10, 11);
  window.rows[1] = __builtin_shufflevector(odd[0], odd[1], 0, 1, 2, 3, 8, 9, 10, 11);
  window.rows[2] = __builtin_shufflevector(even[0], even[1], 4, 5, 6, 7, 12, 13, 14, 15);
  window.rows[3] = __builtin_shufflevector(odd[0], odd[1], 4, 5, 6, 7, 12, 13, 14, 15);
}

HWY_INLINE void store_leaf(const Registers& window, std::uint64_t* leaf) {
  const auto middles = [&](int i) HWY_ATTR {
    return LeafRows(FourWords(__builtin_shufflevector(
        FourWords(window.rows[i] >> 8), FourWords(window.rows[i + 2] >> 8), 1, 2, 5, 6)));
  };
  const LeafRows packed = __builtin_shufflevector(middles(0), middles(1), 0, 2, 4, 6, 16, 18, 20,
                                                  22, 8, 10, 12, 14, 24, 26, 28, 30);
  std::memcpy(leaf, &packed, sizeof packed);
}

template <bool kConway>
HWY_NOINLINE void step_leaves_with(Runner<kConway> runner, std::span<const LeafJob> jobs) {
  constexpr std::size_t kBatch = 16;
  const int planes = runner.planes();
  Registers windows[kBatch * Runner<kConway>::kCapacity];
  for (std::size_t first = 0; first < jobs.size(); first += kBatch) {
    const int count = static_cast<int>(std::min(kBatch, jobs.size() - first));
    for (int i = 0; i < count * planes; ++i)
      load_leaves(jobs[first + i / planes], i % planes, windows[i]);
    runner.run(windows, count);
    for (int i = 0; i < count * planes; ++i)
      store_leaf(windows[i], jobs[first + i / planes].result + 4 * (i % planes));
  }
}

void step_leaves(const BitRule& rule, Stride stride, std::span<const LeafJob> jobs) {
  if (is_plain_conway(rule)) {
    step_leaves_with<true>({rule, stride}, jobs);
  } else {
    step_leaves_with<false>({rule, stride}, jobs);
  }
}

}  // namespace

const WindowKernel& window_kernel() {
  static constexpr WindowKernel kKernel{step_window, step_tiles, step_leaves};
  return kKernel;
}

}  // namespace gladder::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gladder::life {

const WindowKernel& WindowKernel::get(Simd simd) {
  return build_for<const WindowKernel&()>(simd, GLADDER_PER_SIMD(window_kernel))();
}

}  // namespace gladder::life
#endif
