#pragma once

#include <vector>

#include "engine/sparse/block_map.h"

namespace gladder::life {

/// Runs the tiles whose windows reach past the edge of a bounded grid. Their ghosts are fetched run
/// by run, which is slower than the kernel's own loads but serves every grid.
struct EdgeTiles {
  /// Runs those that are awake in `block`. Returns the tiles that this affects around it, and adds
  /// the places of those across an edge to `woken`.
  TileSet run(Block& block, Stride stride, std::vector<Position>& woken) const;

  const BlockMap& blocks;
  const Grid& grid;
  const BitRule& rule;
  const WindowKernel& kernel;
  /// The copy that holds the current cells.
  int copy;
  /// How far beyond the edge cells matter.
  int depth;
};

}  // namespace gladder::life
