#pragma once

#include <vector>

#include "engine/sparse/tile_map.h"

namespace gladder::life {

/// Runs the tiles whose windows reach past the edge of a bounded grid. Their ghosts are fetched run
/// by run, which is slower than the kernel's own loads but serves every grid.
struct EdgeTiles {
  /// Returns whether any cell differs from the round before last.
  [[nodiscard]] bool run(TileId tile, Stride stride) const;
  /// Adds the places of the tiles that this one reads across an edge. Seeing is mutual, so they are
  /// also those that see its result.
  void add_tiles_seen(TileId tile, std::vector<Position>& places) const;

  const TileMap& tiles;
  const Grid& grid;
  const BitRule& rule;
  const WindowKernel& kernel;
  int from_copy;
  /// How far beyond the edge cells matter.
  int depth;
};

}  // namespace gladder::life
