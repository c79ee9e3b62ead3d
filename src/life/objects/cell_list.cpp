#include "objects/cell_list.h"

#include <algorithm>
#include <utility>

#include "pattern/builder.h"

namespace gladder::life {

Pattern pattern_of(std::span<const Position> cells) {
  Canvas canvas;
  for (const auto [x, y] : cells) canvas.paint_bits(x, y, 1);
  return std::move(canvas).finish();
}

Cells positions_of(const Pattern& pattern) {
  Cells cells;
  cells.reserve(pattern.population().to_int64().value());
  for (const Cell& cell : pattern.cells())
    cells.push_back({*cell.x.to_int64(), *cell.y.to_int64()});
  return cells;
}

Cells moved(Cells cells, std::int64_t dx, std::int64_t dy) {
  for (Position& cell : cells) cell = {cell.x + dx, cell.y + dy};
  return cells;
}

std::optional<Position> offset_between(const Cells& from, const Cells& to) {
  if (from.empty() || from.size() != to.size()) return std::nullopt;
  const Position offset{to[0].x - from[0].x, to[0].y - from[0].y};
  return moved(from, offset.x, offset.y) == to ? std::optional(offset) : std::nullopt;
}

Cells next_generation(PatternRunner& runner, const Cells& cells) {
  runner.check_in();
  const auto& table = runner.square_table();
  if (!table) return positions_of(runner.after(pattern_of(cells), 1));
  if (cells.empty()) return {};
  // For one row at a time, each live cell sets its bit in the 3×3 squares that hold it. Each square
  // is then an index into the table.
  const auto [left, right] = std::ranges::minmax(cells, {}, &Position::x);
  std::vector<std::uint16_t> squares(right.x - left.x + 3);
  Cells result;
  auto first = cells.begin();
  for (std::int64_t y = first->y - 1; first != cells.end(); ++y) {
    y = std::max(y, first->y - 1);
    for (auto cell = first; cell != cells.end() && cell->y <= y + 1; ++cell) {
      for (int i = 0; i < 3; ++i)
        squares[cell->x - left.x + i] |= 1U << (3 * (y + 1 - cell->y) + i);
    }
    for (std::int64_t x = 0; x < std::ssize(squares); ++x) {
      if ((*table)[std::exchange(squares[x], 0)]) result.push_back({left.x + x - 1, y});
    }
    while (first != cells.end() && first->y < y) ++first;
  }
  return result;
}

}  // namespace gladder::life
