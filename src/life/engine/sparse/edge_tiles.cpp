#include "engine/sparse/edge_tiles.h"

#include <algorithm>
#include <bit>

#include "pattern/bits.h"
#include "pattern/node.h"

namespace gladder::life {
namespace {

constexpr int kTileSide = BlockPlane::kTileSide;
constexpr int kTileMargin = BlockPlane::kMargin;

/// One run of one tile at an edge.
class EdgeWindow {
 public:
  EdgeWindow(const EdgeTiles& edge, Block& block, int column, int row)
      : edge_(edge),
        block_(block),
        column_(column),
        row_(row),
        area_(block.tile_area(column, row).grown(kTileMargin)),
        recent_(&block) {}

  /// Returns whether any cell differs from the round before last.
  bool run(Stride stride) {
    load_own_side();
    edge_.grid.for_each_ghost_run(area_ & edge_.grid.area().grown(edge_.depth),
                                  [&](Position ghost, Position source, std::int64_t length) {
                                    load_ghosts(ghost, source, length);
                                  });
    // Where there are ghosts they must live too; the store drops them.
    const Window inside = mask_of(area_ & edge_.grid.area());
    edge_.kernel.step_window(edge_.rule, stride, planes_.data(),
                             seen_count_ > 0 ? mask_of(area_) : inside);
    return store(inside);
  }

  /// Seeing is mutual, so the tiles that see this one across an edge are those that it has seen.
  void add_tiles_seen(std::vector<Position>& tiles) const {
    tiles.insert(tiles.end(), seen_.begin(), seen_.begin() + seen_count_);
  }

 private:
  [[nodiscard]] Window mask_of(const Area& part) const {
    Window mask;
    const auto bits =
        static_cast<std::uint32_t>(low_bits(part.right - part.left) << (part.left - area_.left));
    for (std::int64_t y = part.top; y < part.bottom; ++y)
      mask.row(static_cast<int>(y - area_.top)) = bits;
    return mask;
  }

  void load_own_side() {
    constexpr int kTiles = BlockPlane::kTiles;
    for (int p = 0; p < edge_.rule.planes; ++p) {
      for (int y = 0; y < Window::kSide; ++y) {
        const int line = Block::kSide + row_ * kTileSide - kTileMargin + y;
        const auto bits = [&](int column) {
          Block* const block = block_.around[line / Block::kSide * 3 + column / kTiles];
          return block->planes(edge_.copy, edge_.rule.planes)[p]
              .words[BlockPlane::index(column % kTiles, line % Block::kSide)];
        };
        const int middle = kTiles + column_;
        planes_[p].row(y) =
            bits(middle - 1) >> kTileSide | bits(middle) | bits(middle + 1) << kTileSide;
      }
    }
  }

  void load_ghosts(Position ghost, Position source, std::int64_t length) {
    for (std::int64_t done = 0; done < length;) {
      const std::int64_t x = source.x + done;
      const Position tile{floor_div(x, kTileSide), floor_div(source.y, kTileSide)};
      const Position place{floor_div(tile.x, BlockPlane::kTiles),
                           floor_div(tile.y, BlockPlane::kTiles)};
      if (place != recent_place_) recent_ = edge_.blocks.find(recent_place_ = place);
      const auto seen_end = seen_.begin() + seen_count_;
      if (std::find(seen_.begin(), seen_end, tile) == seen_end) seen_.at(seen_count_++) = tile;

      const std::int64_t skipped = x - tile.x * kTileSide;
      const std::int64_t count = std::min(length - done, kTileSide - skipped);
      const int index = BlockPlane::index(static_cast<int>(tile.x - place.x * BlockPlane::kTiles),
                                          static_cast<int>(source.y - place.y * Block::kSide));
      for (int p = 0; p < edge_.rule.planes; ++p) {
        const std::uint32_t bits = recent_->planes(edge_.copy, edge_.rule.planes)[p].words[index];
        planes_[p].row(static_cast<int>(ghost.y - area_.top)) |=
            ((bits >> (kTileMargin + skipped)) & low_bits(count)) << (ghost.x + done - area_.left);
      }
      done += count;
    }
  }

  bool store(Window inside) {
    std::uint32_t changes = 0;
    for (int p = 0; p < edge_.rule.planes; ++p) {
      BlockPlane& out = block_.planes(1 - edge_.copy, edge_.rule.planes)[p];
      for (int y = kTileMargin; y < kTileMargin + kTileSide; ++y) {
        const std::uint32_t bits = planes_[p].row(y) & inside.row(y) & BlockPlane::kTileBits;
        changes |=
            bits ^
            std::exchange(out.words[BlockPlane::index(column_, row_ * kTileSide + y - kTileMargin)],
                          bits);
      }
    }
    return changes != 0;
  }

  const EdgeTiles& edge_;
  Block& block_;
  int column_;
  int row_;
  Area area_;
  std::array<Window, kMaxPlanes> planes_;
  Block* recent_;
  Position recent_place_ = block_.place;
  /// A narrow, shifted torus can show a few tiles in each row of ghosts.
  std::array<Position, 64> seen_;
  std::ptrdiff_t seen_count_ = 0;
};

}  // namespace

TileSet EdgeTiles::run(Block& block, Stride stride, std::vector<Position>& woken) const {
  constexpr TileSet kTileAndNeighbours = 0x070707;
  TileSet affected = 0;
  for (TileSet tiles = block.awake & block.at_edge; tiles != 0; tiles &= tiles - 1) {
    const int corner = std::countr_zero(tiles) - 9;
    EdgeWindow window(*this, block, corner % 8, corner / 8);
    if (!window.run(stride)) continue;
    affected |= kTileAndNeighbours << corner;
    window.add_tiles_seen(woken);
  }
  return affected;
}

}  // namespace gladder::life
