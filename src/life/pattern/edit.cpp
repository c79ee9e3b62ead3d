// Setting single cells. Only the squares that hold them are made anew; the rest are shared.

#include <algorithm>
#include <vector>

#include "gladder/error.h"
#include "gladder/life/pattern.h"
#include "pattern/node_arena.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

class CellEditor {
 public:
  CellEditor(const Tree& tree, const Context& context)
      : context_(context),
        arena_(context.memory, "setting the cells"),
        root_(tree.root),
        origin_(tree.origin),
        level_(root_ ? root_->level() : kLeafLevel) {}

  Pattern set(std::span<const Cell> cells) && {
    for (const Cell& cell : cells) {
      if (cell.state != 0) grow_to_hold(cell);
    }
    Reservation memory(context_.memory);
    arena_.reserve(memory, 2 * static_cast<double>(cells.size_bytes()));
    std::vector<Cell> from_origin;
    from_origin.reserve(cells.size());
    for (const auto& [x, y, state] : cells) {
      if (holds({x, y})) from_origin.push_back({x - origin_.x, y - origin_.y, state});
    }
    return Tree::pattern(edit(root_.get(), level_, from_origin), origin_);
  }

 private:
  [[nodiscard]] bool holds(const Point& place) const {
    return (place.x - origin_.x) >> level_ == 0 && (place.y - origin_.y) >> level_ == 0;
  }

  /// Doubles the root towards the cell, so that every square stays where it is.
  void grow_to_hold(const Cell& cell) {
    for (; !holds({cell.x, cell.y}); ++level_) {
      const bool grows_west = cell.x < origin_.x;
      const bool grows_north = cell.y < origin_.y;
      if (grows_west) origin_.x -= BigInt::power_of_two(level_);
      if (grows_north) origin_.y -= BigInt::power_of_two(level_);
      Quadrants quadrants;
      quadrants[(grows_west ? 1 : 0) + (grows_north ? 2 : 0)] = std::move(root_);
      root_ = Node::branch(std::move(quadrants), &arena_);
    }
  }

  NodePtr edit(const Node* node, int level, std::span<Cell> cells) {
    if (cells.empty()) return Node::share(node);
    if (level == kLeafLevel) return edit_leaf(node, cells);
    const auto quadrant_for = [level](const Cell& cell) {
      return (cell.x.bit(level - 1) ? 1 : 0) + (cell.y.bit(level - 1) ? 2 : 0);
    };
    Quadrants quadrants;
    for (int q = 0; q < 4; ++q) {
      // Stable, so that the later of two cells in one place wins.
      const auto is_here = [&](const Cell& cell) { return quadrant_for(cell) == q; };
      const auto others = std::stable_partition(cells.begin(), cells.end(), is_here);
      quadrants[q] = edit(quadrant_of(node, q), level - 1, {cells.begin(), others});
      cells = {others, cells.end()};
    }
    return Node::branch(std::move(quadrants), &arena_);
  }

  NodePtr edit_leaf(const Node* leaf, std::span<const Cell> cells) {
    if (!context_.keep_going(0)) throw Interrupted();
    planes_ = {};
    if (leaf != nullptr) std::ranges::copy(leaf->planes(), planes_.begin());
    for (const Cell& cell : cells) {
      const std::uint32_t column = 1U << *(cell.x % kLeafSide).to_int64();
      const std::int64_t y = *(cell.y % kLeafSide).to_int64();
      for (int bit = 0; bit < kMaxPlanes; ++bit) {
        std::uint32_t& row = planes_[bit][y];
        row = ((cell.state >> bit) & 1) != 0 ? (row | column) : (row & ~column);
      }
    }
    return Node::leaf(planes_, &arena_);
  }

  const Context& context_;
  NodeArena arena_;
  NodePtr root_;
  Point origin_;
  int level_;
  std::array<Plane, kMaxPlanes> planes_{};  // Not on the stack, which may be 4,096 levels deep.
};

}  // namespace

Pattern Pattern::with_cells(std::span<const Cell> cells, const Context& context) const {
  // An empty pattern has no place of its own, so it takes that of the first cell.
  const Tree tree =
      empty() && !cells.empty() ? Tree{{}, {cells[0].x, cells[0].y}} : Tree::of(*this);
  return CellEditor(tree, context).set(cells).with_generation(generation_);
}

}  // namespace gladder::life
