#include "engine/sparse/edge_tiles.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "pattern/bits.h"
#include "pattern/node.h"

namespace gladder::life {
namespace {

constexpr int kTileSide = TilePlane::kSide;
constexpr int kTileMargin = TilePlane::kMargin;

Area window_of(const EdgeTiles& edge, TileId tile) {
  return area_of_tile(edge.tiles.place(tile), 1 - edge.from_copy).grown(kTileMargin);
}

/// Calls `visit(ghost, place, cell, count)` for each run of ghosts in a window that shows cells of
/// one tile, from `cell` within the tile at `place`.
template <class Visit>
void for_each_ghost_piece(const EdgeTiles& edge, const Area& window, Visit visit) {
  const int offset = edge.from_copy * kTileMargin;
  edge.grid.for_each_ghost_run(
      window & edge.grid.area().grown(edge.depth),
      [&](Position ghost, Position source, std::int64_t length) {
        for (std::int64_t done = 0; done < length;) {
          const Position from{source.x + done - offset, source.y - offset};
          const Position place{floor_div(from.x, kTileSide), floor_div(from.y, kTileSide)};
          const Position cell{from.x - place.x * kTileSide, from.y - place.y * kTileSide};
          const std::int64_t count = std::min(length - done, kTileSide - cell.x);
          visit(Position{ghost.x + done, ghost.y}, place, cell, count);
          done += count;
        }
      });
}

Window mask_of(const Area& part, const Area& window) {
  Window mask;
  if (part.empty()) return mask;
  const auto bits =
      static_cast<std::uint32_t>(low_bits(part.right - part.left) << (part.left - window.left));
  for (std::int64_t y = part.top; y < part.bottom; ++y)
    mask.row(static_cast<int>(y - window.top)) = bits;
  return mask;
}

void load_own_side(const EdgeTiles& edge, TileId tile, Window* planes) {
  TileJob square = edge.tiles.jobs(edge.from_copy)[tile];
  if (edge.from_copy == 1) std::ranges::reverse(square);
  const int start = edge.from_copy * (kTileSide - 2 * kTileMargin);
  for (int p = 0; p < edge.rule.planes; ++p) {
    for (int y = 0; y < Window::kSide; ++y) {
      const auto bits = [&](int east) -> std::uint64_t {
        const TileId part = square[(start + y) / kTileSide * 2 + east];
        return edge.tiles.planes(part, edge.from_copy)[p].row((start + y) % kTileSide);
      };
      planes[p].row(y) = static_cast<std::uint32_t>((bits(0) | bits(1) << kTileSide) >> start);
    }
  }
}

/// Returns whether there are any.
bool load_ghosts(const EdgeTiles& edge, const Area& window, Window* planes) {
  std::optional<Position> recent;
  const TilePlane* source = nullptr;
  for_each_ghost_piece(
      edge, window, [&](Position ghost, Position place, Position cell, std::int64_t count) {
        if (recent != place) source = edge.tiles.planes(edge.tiles.find(place), edge.from_copy);
        recent = place;
        for (int p = 0; p < edge.rule.planes; ++p) {
          const std::uint32_t row = source[p].row(static_cast<int>(cell.y));
          planes[p].row(static_cast<int>(ghost.y - window.top)) |= (row >> cell.x & low_bits(count))
                                                                   << (ghost.x - window.left);
        }
      });
  return recent.has_value();
}

}  // namespace

bool EdgeTiles::run(TileId tile, Stride stride) const {
  const Area window = window_of(*this, tile);
  std::array<Window, kMaxPlanes> planes;
  load_own_side(*this, tile, planes.data());
  Window inside = mask_of(window & grid.area(), window);
  // Where there are ghosts they must live too; the store drops them.
  const bool has_ghosts = load_ghosts(*this, window, planes.data());
  kernel.step_window(rule, stride, planes.data(), has_ghosts ? mask_of(window, window) : inside);

  std::uint32_t changes = 0;
  for (int p = 0; p < rule.planes; ++p) {
    TilePlane& out = tiles.planes(tile, 1 - from_copy)[p];
    for (int y = 0; y < kTileSide; ++y) {
      const std::uint32_t row = planes[p].row(y + kTileMargin) & inside.row(y + kTileMargin);
      const std::uint32_t bits = row >> kTileMargin & TilePlane::kRowBits;
      changes |= bits ^ std::exchange(out.row(y), bits);
    }
  }
  return changes != 0;
}

void EdgeTiles::add_tiles_seen(TileId tile, std::vector<Position>& places) const {
  const auto before = std::ssize(places);
  for_each_ghost_piece(
      *this, window_of(*this, tile), [&](Position, Position place, Position, std::int64_t) {
        if (std::find(places.begin() + before, places.end(), place) == places.end())
          places.push_back(place);
      });
}

}  // namespace gladder::life
