// Live cells in reading order, in memory that follows the distinct nodes rather than the cells.
//
// One walk finds the rows that have cells, by halving strips of distinct nodes. A second runs along
// each such row from the root, and remembers shared nodes that turned out to have nothing in it.

#include <algorithm>
#include <unordered_set>

#include "gladder/life/pattern.h"
#include "pattern/tree.h"

namespace gladder::life {

struct Pattern::CellRange::Walk {
  struct Strip {
    BigInt top;
    std::vector<const Node*> nodes;
  };
  struct Visit {
    const Node* node;
    BigInt left;
    int halves_done = 0;
    std::uint64_t leaves_before = 0;
  };

  explicit Walk(const Pattern& pattern) : tree(Tree::of(pattern)) {
    if (tree.root) strips.push_back({0, {tree.root.get()}});
  }

  bool next_row() {
    while (rows_left == 0) {
      if (strips.empty()) return false;
      const Strip strip = std::move(strips.back());
      strips.pop_back();
      strip_top = strip.top;
      if (!strip.nodes.front()->is_leaf()) {
        push_half(strip, 2);
        push_half(strip, 0);
        continue;
      }
      for (const Node* node : strip.nodes) {
        for (int row = 0; row < kLeafSide; ++row)
          rows_left |= (node->live_row(row) ? 1U : 0U) << row;
      }
    }
    leaf_y = std::countr_zero(rows_left);
    rows_left &= rows_left - 1;
    y = strip_top + leaf_y;
    barren.clear();
    path.push_back({tree.root.get(), tree.origin.x});
    return true;
  }

  void push_half(const Strip& strip, int west) {
    Strip half{strip.top + (BigInt(west / 2) << (strip.nodes.front()->level() - 1)), {}};
    for (const Node* node : strip.nodes) {
      for (const int q : {west, west + 1}) {
        if (node->quadrants()[q]) half.nodes.push_back(node->quadrants()[q].get());
      }
    }
    std::ranges::sort(half.nodes);
    half.nodes.erase(std::unique(half.nodes.begin(), half.nodes.end()), half.nodes.end());
    if (!half.nodes.empty()) strips.push_back(std::move(half));
  }

  bool next_leaf_in_row() {
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.node->is_leaf()) {
        leaf = visit.node;
        leaf_left = visit.left;
        cells_left = leaf->live_row(leaf_y);
        path.pop_back();
        if (cells_left == 0) continue;
        ++leaves_found;
        return true;
      }
      if (visit.halves_done == 2) {
        if (visit.leaves_before == leaves_found && visit.node->is_shared())
          barren.insert(visit.node);
        path.pop_back();
        continue;
      }
      const int east = visit.halves_done++;
      const int bit = visit.node->level() - 1;
      const Node* const half = visit.node->quadrants()[east + (y.bit(bit) ? 2 : 0)].get();
      if (half == nullptr || barren.contains(half)) continue;
      path.push_back({half, visit.left + (BigInt(east) << bit), 0, leaves_found});
    }
    return false;
  }

  std::optional<Cell> next_cell() {
    while (cells_left == 0 && !next_leaf_in_row()) {
      if (!next_row()) return std::nullopt;
    }
    const int x = std::countr_zero(cells_left);
    cells_left &= cells_left - 1;
    return Cell{leaf_left + x, tree.origin.y + y, leaf->state_at(x, leaf_y)};
  }

  Tree tree;

  std::vector<Strip> strips;
  BigInt strip_top;
  std::uint32_t rows_left = 0;

  BigInt y;
  int leaf_y = 0;
  std::vector<Visit> path;
  std::unordered_set<const Node*> barren;
  std::uint64_t leaves_found = 0;

  const Node* leaf = nullptr;
  BigInt leaf_left;
  std::uint32_t cells_left = 0;
};

Pattern::CellRange::CellRange(const Pattern& pattern) : walk_(std::make_unique<Walk>(pattern)) {
  advance();
}
Pattern::CellRange::CellRange(CellRange&&) noexcept = default;
Pattern::CellRange& Pattern::CellRange::operator=(CellRange&&) noexcept = default;
Pattern::CellRange::~CellRange() = default;

void Pattern::CellRange::advance() { current_ = walk_->next_cell(); }

Pattern::CellRange Pattern::cells() const { return CellRange(*this); }

}  // namespace gladder::life
