#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "engine/grid.h"
#include "engine/kernel/window_kernel.h"
#include "engine/setup.h"
#include "process_memory.h"

namespace gladder::life {

/// A square of tiles, with two copies of its cells: this round's and the one's before.
struct alignas(64) Block {
  static constexpr int kSide = BlockPlane::kSide;
  static constexpr int kSelf = 4;

  /// The planes follow the block in memory.
  [[nodiscard]] BlockPlane* planes(int copy, int count) {
    return reinterpret_cast<BlockPlane*>(this + 1) + copy * count;
  }
  [[nodiscard]] Area tile_area(int column, int row) const {
    const std::int64_t left = place.x * kSide + column * BlockPlane::kTileSide;
    const std::int64_t top = place.y * kSide + row * BlockPlane::kTileSide;
    return {left, top, left + BlockPlane::kTileSide, top + BlockPlane::kTileSide};
  }

  /// The block and its neighbours in reading order. One that does not exist is the map's `nowhere`.
  std::array<Block*, 9> around{};
  /// The tiles to run in this round.
  TileSet awake = 0;
  /// The tiles that have cells on the grid, and those of them whose windows reach past its edge.
  TileSet on_grid = 0;
  TileSet at_edge = 0;
  /// In blocks.
  Position place;
};

/// The blocks that exist, by place.
class BlockMap {
 public:
  BlockMap(const Grid& grid, int planes, MemoryBound memory);

  /// A block of dead cells that is never written.
  [[nodiscard]] Block* nowhere() const { return empty_.as<Block>(); }
  /// The block at `place`, or `nowhere`.
  [[nodiscard]] Block* find(Position place) const;
  /// Makes the block if need be. Returns `nowhere` if it would lie off the grid.
  /// Throws LimitError if the memory bound leaves no room.
  Block* obtain(Position place);
  [[nodiscard]] std::vector<Block*> all() const;

  /// Reuses the blocks that are asleep and empty, once there are enough to repay the search.
  void recycle();

 private:
  void add_spares();
  void link(Block* block, Block* replacement);

  const Grid& grid_;
  int planes_;
  std::size_t block_bytes_;
  MemoryBound memory_;
  Pages empty_;
  std::vector<Pages> chunks_;
  std::vector<Block*> spares_;
  std::unordered_map<Position, Block*, PositionHash> blocks_;
  std::size_t recycle_at_ = 0;
};

}  // namespace gladder::life
