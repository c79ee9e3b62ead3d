#include "engine/kernel/window_kernel.h"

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

  HWY_INLINE void run(Registers* window) const {
    if constexpr (kConway) {
      for (int g = 0; g < stride.generations; ++g) step_conway(*window);
    } else {
      run_any_rule(rule, stride, window, nullptr);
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

/// Joins a vector of each of three columns of tiles into the rows of the middle one's window.
HWY_INLINE EightRows join_columns(const BlockPlane* const* blocks, int plane, int column,
                                  int lane) {
  constexpr int kLast = BlockPlane::kTiles - 1;
  const auto rows = [&](int block, int from) HWY_ATTR {
    return load_rows(blocks[block][plane].words.data() + BlockPlane::index(from, 0) + lane);
  };
  const bool first = column == 0;
  const bool last = column == kLast;
  return gate<0xfe>(
      rows(1 - first, column - 1 + first * BlockPlane::kTiles) >> BlockPlane::kTileSide,
      rows(1, column),
      rows(1 + last, column + 1 - last * BlockPlane::kTiles) << BlockPlane::kTileSide);
}

HWY_INLINE void load_tile(const BlockPlane* const* around, int plane, int column, int row,
                          Registers& window) {
  constexpr int kLanes = BlockPlane::kLanes;
  GLADDER_EACH_VECTOR(i) {
    window.rows[i] = join_columns(around + 3, plane, column, i * kLanes + 6 * row - 1);
  }
  if (row == 0) {
    GLADDER_EACH_VECTOR(i) {
      const EightRows north = join_columns(around, plane, column, (i + 1) * kLanes - 1);
      window.rows[i] = __builtin_shufflevector(window.rows[i], north, 8, 1, 2, 3, 4, 5, 6, 7);
    }
  } else if (row == BlockPlane::kTiles - 1) {
    GLADDER_EACH_VECTOR(i) {
      const EightRows south = join_columns(around + 6, plane, column, i * kLanes - 7);
      window.rows[i] = __builtin_shufflevector(window.rows[i], south, 0, 1, 2, 3, 4, 5, 6, 15);
    }
  }
}

/// Returns the bits that changed, with the four vectors laid over each other.
HWY_INLINE EightRows store_tile(const Registers& window, int column, int row, BlockPlane& out) {
  constexpr std::uint32_t kBits = BlockPlane::kTileBits;
  const EightRows tile = {0, kBits, kBits, kBits, kBits, kBits, kBits, 0};
  EightRows changes = {};
  GLADDER_EACH_VECTOR(i) {
    std::uint32_t* const place = out.words.data() + BlockPlane::index(column, i) + 6 * row - 1;
    const EightRows old = load_rows(place);
    const EightRows changed = gate<0x28>(old, window.rows[i], tile);
    const EightRows updated = old ^ changed;
    std::memcpy(place, &updated, sizeof updated);
    changes |= changed;
  }
  return changes;
}

/// The tile with these changes and the neighbours that see them, as if it were the block's first.
HWY_INLINE TileSet tiles_affected(EightRows changes) {
  constexpr std::uint32_t kMarginBits = (1U << BlockPlane::kMargin) - 1;
  const auto by_row = [](unsigned lanes) HWY_ATTR {
    return TileSet{lanes >> 1 & 1} | TileSet{lanes != 0} << 8 | TileSet{lanes >> 6 & 1} << 16;
  };
  return by_row(nonzero_lanes(changes & kMarginBits << BlockPlane::kMargin)) |
         by_row(nonzero_lanes(changes)) << 1 |
         by_row(nonzero_lanes(changes & kMarginBits << BlockPlane::kTileSide)) << 2;
}

template <bool kConway>
HWY_NOINLINE TileSet step_tiles_with(Runner<kConway> runner, const BlockPlane* const* around,
                                     TileSet tiles, BlockPlane* out) {
  TileSet affected = 0;
  for (; tiles != 0; tiles &= tiles - 1) {
    const int corner = std::countr_zero(tiles) - 9;
    const int column = corner & 7;
    const int row = corner >> 3;
    Registers window[Runner<kConway>::kCapacity];
    for (int p = 0; p < runner.planes(); ++p) load_tile(around, p, column, row, window[p]);
    runner.run(window);
    EightRows changes = {};
    for (int p = 0; p < runner.planes(); ++p) changes |= store_tile(window[p], column, row, out[p]);
    affected |= tiles_affected(changes) << corner;
  }
  return affected;
}

TileSet step_tiles(const BitRule& rule, Stride stride,
                   const std::array<const BlockPlane*, 9>& around, TileSet tiles, BlockPlane* out) {
  return is_plain_conway(rule) ? step_tiles_with<true>({rule, stride}, around.data(), tiles, out)
                               : step_tiles_with<false>({rule, stride}, around.data(), tiles, out);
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
  for (const LeafJob& job : jobs) {
    Registers window[Runner<kConway>::kCapacity];
    for (int p = 0; p < runner.planes(); ++p) load_leaves(job, p, window[p]);
    runner.run(window);
    for (int p = 0; p < runner.planes(); ++p) store_leaf(window[p], job.result + 4 * p);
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
