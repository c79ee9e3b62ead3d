#include "engine/grid.h"

namespace gladder::life {
namespace {

/// How many whole sides lie between 0 and `value`, rounding down. An infinite side has none.
std::int64_t laps(std::int64_t value, std::int64_t side) {
  if (side == 0 || (value >= 0 && value < side)) return 0;
  if (value >= -side && value < 2 * side) return value < 0 ? -1 : 1;
  return floor_div(value, side);
}

Position across_sphere(Position ghost, std::int64_t side) {
  const std::int64_t x = std::clamp<std::int64_t>(ghost.x, 0, side - 1);
  const std::int64_t y = std::clamp<std::int64_t>(ghost.y, 0, side - 1);
  const bool at_corner = x != ghost.x && y != ghost.y;
  return at_corner ? Position{x, y} : Position{y, x};
}

}  // namespace

Grid::Grid(const Topology& topology) : topology_(topology), area_{-kFar, -kFar, kFar, kFar} {
  if (topology.width() > 0) area_ = area_ & Area{0, -kFar, topology.width(), kFar};
  if (topology.height() > 0) area_ = area_ & Area{-kFar, 0, kFar, topology.height()};
}

bool Grid::ghosts_keep_pace() const {
  const Edges edges = topology_.edges();
  return edges == Edges::plane || edges == Edges::dead || edges == Edges::torus;
}

std::optional<Position> Grid::source_of(Position ghost) const {
  if (topology_.edges() == Edges::dead) return std::nullopt;
  const std::int64_t width = topology_.width();
  const std::int64_t height = topology_.height();
  if (topology_.edges() == Edges::sphere) return across_sphere(ghost, width);

  Position source = ghost;
  if (const std::int64_t down = laps(ghost.y, height); down != 0) {
    source.x = topology_.mirrors_x() ? width - 1 - topology_.shift_x() - ghost.x
                                     : ghost.x + down * topology_.shift_x();
  }
  if (const std::int64_t across = laps(ghost.x, width); across != 0) {
    source.y = topology_.mirrors_y() ? height - 1 - topology_.shift_y() - ghost.y
                                     : ghost.y + across * topology_.shift_y();
  }
  return Position{source.x - laps(source.x, width) * width,
                  source.y - laps(source.y, height) * height};
}

std::int64_t Grid::run_length(std::int64_t x, std::int64_t source_x, std::int64_t most) const {
  if (topology_.edges() != Edges::torus) return 1;
  const std::int64_t width = topology_.width();
  if (width == 0) return most;
  return std::min({most, width - source_x, (laps(x, width) + 1) * width - x});
}

}  // namespace gladder::life
