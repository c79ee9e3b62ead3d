#pragma once

// The kernel of the sparse and hash engines: a window of 32×32 cells that stays in registers for
// several generations, while what is known of it shrinks by a cell on each side.
//
// Row y is lane y / 4 of vector y % 4, so most rows have their neighbours in the same lane.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/kernel/bit_rule.h"
#include "engine/kernel/simd.h"

namespace gladder::life {

/// One plane of a window, or a mask over one.
struct alignas(32) Window {
  static constexpr int kSide = 32;

  std::uint32_t& row(int y) { return lanes[y % 4][y / 4]; }

  std::array<std::array<std::uint32_t, 8>, 4> lanes{};
};

/// One plane of a block of tiles. A tile is the middle of a window: what is still known of it after
/// kMargin generations. The rows of a column of tiles are laid out as a window's are, so that a
/// tile and its margin above and below are one load for each vector.
struct BlockPlane {
  static constexpr int kMargin = 4;
  static constexpr int kTileSide = Window::kSide - 2 * kMargin;
  static constexpr int kTiles = 6;
  static constexpr int kSide = kTiles * kTileSide;
  static constexpr int kLanes = kSide / 4;
  /// The cells of a tile in a row of its window; the other bits are stored as 0.
  static constexpr std::uint32_t kTileBits = ((1U << kTileSide) - 1) << kMargin;
  /// Whole vectors are read and written at both ends.
  static constexpr int kPadding = 8;

  static constexpr int index(int column, int y) {
    return kPadding + (4 * column + y % 4) * kLanes + y / 4;
  }

  std::array<std::uint32_t, kTiles * kSide + 2 * kPadding> words;
};

/// A set of tiles in a block and in the ring of tiles around it: 8 bits to a row.
using TileSet = std::uint64_t;
constexpr TileSet tile_at(int column, int row) {
  return TileSet{1} << (8 * (row + 1) + column + 1);
}
inline constexpr TileSet kInnerTiles = 0x007e7e7e7e7e7e00;

/// Calls `visit(dx, dy, tiles)` for each neighbouring block that has some of the ring in `set`,
/// with those tiles as that block numbers them.
template <class Visit>
void for_each_neighbour_in(TileSet set, Visit visit) {
  static constexpr std::array<TileSet, 3> kColumns = {0x0101010101010101, 0x7e7e7e7e7e7e7e7e,
                                                      0x8080808080808080};
  static constexpr std::array<TileSet, 3> kRows = {0xff, 0x00ffffffffffff00, 0xff00000000000000};
  for (TileSet ring = set & ~kInnerTiles; ring != 0;) {
    const int bit = std::countr_zero(ring);
    const int x = (bit % 8 + 5) / 6;
    const int y = (bit / 8 + 5) / 6;
    const TileSet tiles = ring & kColumns[x] & kRows[y];
    ring ^= tiles;
    visit(x - 1, y - 1, std::rotr(tiles, BlockPlane::kTiles * (x - 1 + 8 * (y - 1))));
  }
}

/// Some tiles of a block to run, from its planes and its neighbours', in reading order, into `out`.
struct BlockJob {
  std::array<const BlockPlane*, 9> around;
  BlockPlane* out;
  TileSet tiles;
  /// The result: the tiles whose windows hold a cell that changed in `out`.
  TileSet affected;
};

/// Four leaves of 16×16 cells, and room for the one in their middle. A plane of a leaf is four
/// words: row y is the (y / 4)th quarter of word y % 4.
struct LeafJob {
  std::array<const std::uint64_t*, 4> quadrants;
  std::uint64_t* result;
};

/// How far to run, and from which parity of generation.
struct Stride {
  int generations = 0;
  bool odd = false;
};

struct WindowKernel {
  [[nodiscard]] static const WindowKernel& get(Simd simd);

  /// Runs the planes of one window, keeping the cells outside `inside` dead.
  void (*step_window)(const BitRule& rule, Stride stride, Window* planes, const Window& inside);
  void (*step_tiles)(const BitRule& rule, Stride stride, std::span<BlockJob> jobs);
  void (*step_leaves)(const BitRule& rule, Stride stride, std::span<const LeafJob> jobs);
};

}  // namespace gladder::life
