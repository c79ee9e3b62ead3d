#include "pattern/tree.h"

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "mix.h"

namespace gladder::life {
namespace {

using FourNodes = std::array<const Node*, 4>;

struct FourNodesHash {
  std::size_t operator()(const FourNodes& nodes) const noexcept {
    const auto address = [&](int i) { return reinterpret_cast<std::uintptr_t>(nodes[i]); };
    return mix(mix(address(0), address(1)), mix(address(2), address(3)));
  }
};

const Node* quadrant_of(const Node* node, int index) {
  return node != nullptr ? node->quadrants()[index].get() : nullptr;
}

/// Cuts a square out of four of its size, at a fixed offset into the north-western one.
///
/// Each quadrant of the result is the same problem one level down, and the offset within a node
/// depends on its level alone. So each distinct group of four is cut once, however often it recurs.
class Realigner {
 public:
  Realigner(const Point& offset, int level) {
    for (int bit = 0; bit < level; ++bit) {
      const int half = (offset.x.bit(bit) ? 1 : 0) | (offset.y.bit(bit) ? 2 : 0);
      halves_.push_back(half);
      axes_below_.push_back(axes_below_.back() | half);
    }
    leaf_x_ = static_cast<int>(*(offset.x % kLeafSide).to_int64());
    leaf_y_ = static_cast<int>(*(offset.y % kLeafSide).to_int64());
  }

  NodePtr cut(FourNodes four, int level) {
    // Along an axis with no offset left, the further nodes play no part.
    const int axes = axes_below_[level];
    if (axes == 0) return Node::share(four[0]);
    for (int i = 1; i < 4; ++i) four[i] = (i & ~axes) != 0 ? nullptr : four[i];
    if (four == FourNodes{}) return {};
    if (level == kLeafLevel) return cut_leaves(four);
    if (const auto known = done_.find(four); known != done_.end()) return known->second;

    Quadrants quadrants;
    const int half = halves_[level - 1];
    for (int q = 0; q < 4; ++q) {
      FourNodes inner{};
      for (int i = 0; i < 4; ++i) {
        const int x = (half & 1) + (q & 1) + (i & 1);
        const int y = (half >> 1) + (q >> 1) + (i >> 1);
        inner[i] = quadrant_of(four[(x >> 1) + (y & 2)], (x & 1) + 2 * (y & 1));
      }
      quadrants[q] = cut(inner, level - 1);
    }
    return done_[four] = interner_.branch(std::move(quadrants));
  }

 private:
  NodePtr cut_leaves(const FourNodes& four) {
    std::array<Plane, kMaxPlanes> planes;
    std::size_t count = 0;
    for (const Node* leaf : four) count = std::max(count, leaf ? leaf->planes().size() : 0);
    for (std::size_t p = 0; p < count; ++p) {
      const auto row = [&](int index, int y) -> std::uint64_t {
        return four[index] && p < four[index]->planes().size() ? four[index]->planes()[p][y] : 0;
      };
      for (int y = 0; y < kLeafSide; ++y) {
        const int west = y + leaf_y_ < kLeafSide ? 0 : 2;
        const int from = (y + leaf_y_) % kLeafSide;
        planes[p][y] = (row(west, from) | row(west + 1, from) << kLeafSide) >> leaf_x_;
      }
    }
    return interner_.leaf(std::span(planes).first(count));
  }

  std::vector<int> halves_;            // By bit: which axes have it set in the offset.
  std::vector<int> axes_below_ = {0};  // By level: which axes have any lower bit set.
  int leaf_x_ = 0;
  int leaf_y_ = 0;
  Interner interner_;
  std::unordered_map<FourNodes, NodePtr, FourNodesHash> done_;
};

/// The square at (column, row) in the grid of side 2^level that starts at the root's corner.
NodePtr aligned_square(const NodePtr& root, const BigInt& column, const BigInt& row, int level) {
  const auto depth = static_cast<std::size_t>(std::max(root->level() - level, 0));
  if (column < 0 || row < 0 || std::max(column.bit_width(), row.bit_width()) > depth) return {};
  const Node* node = root.get();
  for (std::size_t bit = depth; bit-- > 0;) {
    node = quadrant_of(node, (column.bit(bit) ? 1 : 0) | (row.bit(bit) ? 2 : 0));
  }
  NodePtr square = Node::share(node);
  while (square && square->level() < level) square = Node::branch({square});
  return square;
}

void split_rows(std::span<const PlacedLeaf> strip,
                const std::function<void(std::span<const PlacedLeaf>)>& visit) {
  if (strip.empty()) return;
  if (strip.front().leaf->is_leaf()) {
    visit(strip);
    return;
  }
  std::vector<PlacedLeaf> half;
  for (int south = 0; south < 2; ++south) {
    half.clear();
    for (const PlacedLeaf& square : strip) {
      for (int east = 0; east < 2; ++east) {
        const Node* const node = quadrant_of(square.leaf, 2 * south + east);
        if (node != nullptr)
          half.push_back({2 * square.column + east, 2 * square.row + south, node});
      }
    }
    split_rows(half, visit);
  }
}

double count_leaves_below(const Node* node, std::unordered_map<const Node*, double>& seen,
                          double& distinct) {
  if (node == nullptr) return 0;
  if (node->is_shared()) {
    if (const auto known = seen.find(node); known != seen.end()) return known->second;
  }
  double all = 0;
  if (node->is_leaf()) {
    all = 1;
    ++distinct;
  } else {
    for (const NodePtr& part : node->quadrants())
      all += count_leaves_below(part.get(), seen, distinct);
  }
  if (node->is_shared()) seen[node] = all;
  return all;
}

}  // namespace

const Tree& Tree::of(const Pattern& pattern) {
  static const Tree empty;
  return pattern.tree_ ? *pattern.tree_ : empty;
}

Pattern Tree::pattern(NodePtr root, Point origin) {
  Pattern result;
  if (!root) return result;
  const auto present = [](const NodePtr& node) { return static_cast<bool>(node); };
  while (!root->is_leaf() && std::ranges::count_if(root->quadrants(), present) == 1) {
    const auto index = std::ranges::find_if(root->quadrants(), present) - root->quadrants().begin();
    origin.x += BigInt(index & 1) << (root->level() - 1);
    origin.y += BigInt(index >> 1) << (root->level() - 1);
    root = root->quadrants()[index];
  }
  result.tree_ = std::make_shared<const Tree>(Tree{std::move(root), std::move(origin)});
  return result;
}

NodePtr Tree::square(const Point& corner, int level) const {
  if (!root) return {};
  const Point offset{corner.x - origin.x, corner.y - origin.y};
  Quadrants around;
  FourNodes four{};
  for (int i = 0; i < 4; ++i) {
    around[i] =
        aligned_square(root, (offset.x >> level) + (i & 1), (offset.y >> level) + (i >> 1), level);
    four[i] = around[i].get();
  }
  return Realigner(offset, level).cut(four, level);
}

int level_for(const BigInt& side) {
  return std::max(kLeafLevel, static_cast<int>((side - 1).bit_width()));
}

void for_each_leaf_row(const NodePtr& root,
                       const std::function<void(std::span<const PlacedLeaf>)>& visit) {
  if (!root) return;
  const PlacedLeaf whole{0, 0, root.get()};
  split_rows({&whole, 1}, visit);
}

LeafCounts count_leaves(const NodePtr& root) {
  std::unordered_map<const Node*, double> seen;
  LeafCounts counts;
  counts.all = count_leaves_below(root.get(), seen, counts.distinct);
  return counts;
}

}  // namespace gladder::life
