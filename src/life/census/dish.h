#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "census/bestiary.h"
#include "engine/kernel/window_kernel.h"

namespace gladder::life {

/// The sparse engine cut down for soups: a fixed square of blocks, so that nothing is looked up or
/// allocated, and that is emptied in the time it takes to wipe the tiles that were used.
class Dish {
 public:
  static constexpr int kBlocks = 7;
  static constexpr int kTiles = kBlocks * BlockPlane::kTiles;
  static constexpr int kSide = kBlocks * BlockPlane::kSide;
  /// A bit for each tile in each row of tiles.
  using TileRows = std::array<std::uint64_t, kTiles>;

  Dish(const SquareTransition& rule, Simd simd);

  void clear();
  /// Sets a cell in both copies, as if it had been there for a round. `wake` must follow.
  void set(Position cell);
  /// Wakes the tiles that can see any of these cells.
  void wake(const Area& cells);
  /// Makes the other copy the same as the current one, and wakes all that has cells in sight.
  void restart();
  /// Empties these tiles.
  void erase(const Area& tiles);

  /// Returns false, and does nothing, once cells have come near the rim of the dish.
  bool run_round(int generations);
  [[nodiscard]] bool is_asleep() const { return awake_blocks_ == 0; }
  /// Whether the last round left any cell outside these tiles, where there was none before.
  [[nodiscard]] bool has_spread_beyond_fence() const;
  void set_fence(const Area& tiles);

  /// The tiles that have cells in either copy.
  [[nodiscard]] const TileRows& occupied();
  /// Equal whenever the same tiles are awake with the same cells.
  [[nodiscard]] std::uint64_t hash_of_awake() const;
  /// Whether none of these that `occupied` gave is asleep.
  [[nodiscard]] bool is_all_awake(const Area& tiles) const;
  /// Adds the cells of these tiles, tile by tile.
  void list_cells(const Area& tiles, std::vector<PackedCell>& cells);

 private:
  /// Blocks are numbered 8 to a row, so that a set of them is one word, and a row and a column of
  /// empty ones lie between the rows.
  static constexpr int kFirstBlock = 9;
  static constexpr int kStoredBlocks = kFirstBlock + 8 * kBlocks + 9;

  [[nodiscard]] BlockPlane& plane(int block, int copy) {
    return planes_[2 * (kFirstBlock + block) + copy];
  }
  [[nodiscard]] const BlockPlane& plane(int block, int copy) const {
    return planes_[2 * (kFirstBlock + block) + copy];
  }
  [[nodiscard]] bool has_cells(int block, int copy, int tile) const;
  void wake_in(int block, TileSet tiles);

  BitRule rule_;
  const WindowKernel& kernel_;
  std::vector<BlockPlane> planes_;
  int copy_ = 0;

  using BlockSets = std::array<TileSet, 64>;
  std::uint64_t awake_blocks_ = 0;
  BlockSets awake_{};
  std::uint64_t ran_blocks_ = 0;
  BlockSets ran_{};
  /// The tiles that may have changed since `occupied_` was brought up to date.
  std::uint64_t stale_blocks_ = 0;
  BlockSets stale_{};
  TileRows occupied_{};
  Area fence_;
  bool at_rim_ = false;
};

}  // namespace gladder::life
