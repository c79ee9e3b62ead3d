#include "objects/cell_list.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "pattern/builder.h"
#include "pattern/tree.h"

namespace gladder::life {

void sort_in_reading_order(Cells& cells) { std::ranges::sort(cells, is_read_before); }

Pattern pattern_of(std::span<const LiveCell> cells) {
  Canvas canvas;
  for (const auto [x, y, state] : cells) canvas.paint_bits(x, y, 1, state);
  return std::move(canvas).finish();
}

// Several times as fast as `Pattern::cells`, which cannot afford a list of the leaves.
Cells cells_of(const Pattern& pattern) {
  Tree tree = Tree::of(pattern);
  if (tree.root && tree.root->level() > kMaxNarrowLevel) {
    const Box box = *pattern.bounds();
    const Point corner{box.left, box.top};
    tree = {tree.square(corner, level_for(std::max(box.width(), box.height()))), corner};
  }
  const std::int64_t left = tree.origin.x.to_int64().value();
  const std::int64_t top = tree.origin.y.to_int64().value();
  Cells cells;
  cells.reserve(pattern.population().to_int64().value());
  for_each_leaf_row(tree.root, [&](std::span<const PlacedLeaf> leaves) {
    for (int y = 0; y < kLeafSide; ++y) {
      for (const auto [column, row, leaf] : leaves) {
        for (std::uint32_t bits = leaf->live_row(y); bits != 0; bits &= bits - 1) {
          const int x = std::countr_zero(bits);
          cells.push_back(
              {left + (column * kLeafSide) + x, top + (row * kLeafSide) + y, leaf->state_at(x, y)});
        }
      }
    }
  });
  return cells;
}

Cells moved(Cells cells, std::int64_t dx, std::int64_t dy) {
  for (LiveCell& cell : cells) cell = {cell.x + dx, cell.y + dy, cell.state};
  return cells;
}

std::optional<Position> offset_between(const Cells& from, const Cells& to) {
  if (from.empty() || from.size() != to.size()) return std::nullopt;
  const Position offset{to[0].x - from[0].x, to[0].y - from[0].y};
  const auto lands_on = [&](const LiveCell& a, const LiveCell& b) {
    return LiveCell{a.x + offset.x, a.y + offset.y, a.state} == b;
  };
  return std::ranges::equal(from, to, lands_on) ? std::optional(offset) : std::nullopt;
}

Cells next_generation(PatternRunner& runner, const Cells& cells, bool from_odd) {
  if (cells.empty()) return {};
  const BitRule* const bit_rule = runner.bit_rule();
  if (bit_rule == nullptr)
    return cells_of(runner.after(pattern_of(cells).with_generation(from_odd ? 1 : 0), 1));
  const CellRule& rule = bit_rule->steps[from_odd ? 1 : 0];

  // For one row at a time, each cell in state 1 sets its bit in the 3×3 squares that hold it. Each
  // square is then an index into the table.
  struct Square {
    std::uint16_t bits = 0;
    State middle = 0;
  };
  const auto [left, right] = std::ranges::minmax(cells, {}, &LiveCell::x);
  std::vector<Square> squares(right.x - left.x + 3);
  Cells result;
  result.reserve(2 * cells.size());
  auto first = cells.begin();
  for (std::int64_t y = first->y - 1; first != cells.end(); ++y) {
    y = std::max(y, first->y - 1);
    std::int64_t from = std::ssize(squares);
    std::int64_t to = 0;
    for (auto cell = first; cell != cells.end() && cell->y <= y + 1; ++cell) {
      from = std::min(from, cell->x - left.x);
      to = std::max(to, cell->x - left.x + 3);
      Square* const around = &squares[cell->x - left.x];
      if (cell->y == y) around[1].middle = cell->state;
      if (cell->state != 1) continue;
      for (int i = 0; i < 3; ++i) around[i].bits |= 1U << (3 * (y + 1 - cell->y) + i);
    }
    for (std::int64_t x = from; x < to; ++x) {
      const auto [bits, state] = std::exchange(squares[x], {});
      if (state <= 1 && rule.lives[bits]) {
        result.push_back({left.x + x - 1, y});
      } else if (state != 0 && state + 1 < rule.states) {
        result.push_back({left.x + x - 1, y, static_cast<State>(state + 1)});
      }
    }
    while (first != cells.end() && first->y < y) ++first;
  }
  return result;
}

}  // namespace gladder::life
