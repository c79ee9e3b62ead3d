#include "pattern/within_grid.h"

#include <fmt/format.h>

#include "gladder/error.h"

namespace gladder::life {
namespace {

/// The part of the grid that could hold the cells; nullopt if it does hold them all.
std::optional<Box> box_that_cuts(const Pattern& pattern, const Topology& grid) {
  const auto cells = grid.edges() == Edges::plane ? std::nullopt : pattern.bounds();
  if (!cells) return std::nullopt;
  Box box = *cells;
  if (grid.width() != 0) {
    box.left = grid.corner().x;
    box.right = box.left + grid.width() - 1;
  }
  if (grid.height() != 0) {
    box.top = grid.corner().y;
    box.bottom = box.top + grid.height() - 1;
  }
  return box.contains(*cells) ? std::nullopt : std::optional(box);
}

}  // namespace

Pattern cells_within(const Pattern& pattern, const Topology& grid) {
  const auto box = box_that_cuts(pattern, grid);
  return box ? pattern.cropped(*box) : pattern;
}

BigInt count_outside(const Pattern& pattern, const Topology& grid) {
  const auto box = box_that_cuts(pattern, grid);
  return box ? pattern.population() - pattern.cropped(*box).population() : BigInt();
}

void require_within(const Pattern& pattern, const Topology& grid) {
  const BigInt outside = count_outside(pattern, grid);
  if (outside == 0) return;
  throw InputError(
      fmt::format("the grid {} leaves out {} of the cells; give a larger grid, or crop what is "
                  "outside the grid",
                  grid.suffix(), outside.to_string()));
}

}  // namespace gladder::life
