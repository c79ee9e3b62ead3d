#include "pattern/realignment.h"

#include <algorithm>

#include "pattern/node_source.h"

namespace gladder::life {
namespace {

/// The square at (column, row) in the grid of side 2^level that starts at the root's corner.
NodePtr aligned_square(const NodePtr& root, const BigInt& column, const BigInt& row, int level) {
  if (!root) return {};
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

struct SquareCopier {
  static NodePtr node(const Node& whole) { return Node::share(&whole); }
  NodePtr leaf(std::span<const Plane> planes) {
    return interner.leaf(planes, NodeSource::next(source));
  }
  NodePtr branch(Quadrants parts, int /*level*/) {
    return interner.branch(std::move(parts), NodeSource::next(source));
  }

  NodeSource* source;
  Interner interner = {};
};

struct SquareHasher {
  static std::uint64_t node(const Node& whole) { return whole.hash(); }
  static std::uint64_t leaf(std::span<const Plane> planes) {
    return Node::hash_of(without_empty_planes(planes));
  }
  static std::uint64_t branch(const std::array<std::uint64_t, 4>& parts, int level) {
    return parts == std::array<std::uint64_t, 4>{} ? 0 : Node::hash_of(parts, level);
  }
};

}  // namespace

Realignment::Realignment(const Tree& tree, const Point& corner, int level) : level_(level) {
  const Point offset{corner.x - tree.origin.x, corner.y - tree.origin.y};
  for (int i = 0; i < 4; ++i) {
    around_[i] = aligned_square(tree.root, (offset.x >> level) + (i & 1),
                                (offset.y >> level) + (i >> 1), level);
  }
  halves_.reserve(level);
  axes_below_.reserve(level + 1);
  for (int bit = 0; bit < level; ++bit) {
    const int half = (offset.x.bit(bit) ? 1 : 0) | (offset.y.bit(bit) ? 2 : 0);
    halves_.push_back(half);
    axes_below_.push_back(axes_below_.back() | half);
  }
  leaf_x_ = static_cast<int>(*(offset.x % kLeafSide).to_int64());
  leaf_y_ = static_cast<int>(*(offset.y % kLeafSide).to_int64());
}

/// Along an axis with no offset left, the further nodes play no part.
Realignment::Group Realignment::trimmed(Group group, int level) const {
  for (int i = 1; i < 4; ++i) group[i] = (i & ~axes_below_[level]) != 0 ? nullptr : group[i];
  return group;
}

Realignment::Group Realignment::whole() const {
  return trimmed({around_[0].get(), around_[1].get(), around_[2].get(), around_[3].get()}, level_);
}

Realignment::Group Realignment::quadrant(const Group& group, int level, int index) const {
  const int half = halves_[level - 1];
  Group inner{};
  for (int i = 0; i < 4; ++i) {
    const int x = (half & 1) + (index & 1) + (i & 1);
    const int y = (half >> 1) + (index >> 1) + (i >> 1);
    inner[i] = quadrant_of(group[(x >> 1) + (y & 2)], (x & 1) + 2 * (y & 1));
  }
  return trimmed(inner, level - 1);
}

std::span<const Plane> Realignment::cut_leaf(const Group& group, LeafPlanes& storage) const {
  static constexpr Plane kEmpty{};
  std::size_t count = 0;
  for (const Node* leaf : group) count = std::max(count, leaf ? leaf->planes().size() : 0);
  for (std::size_t p = 0; p < count; ++p) {
    std::array<const Plane*, 4> sources{};
    for (int i = 0; i < 4; ++i) {
      sources[i] = group[i] && p < group[i]->planes().size() ? &group[i]->planes()[p] : &kEmpty;
    }
    for (int y = 0; y < kLeafSide; ++y) {
      const int west = y + leaf_y_ < kLeafSide ? 0 : 2;
      const int from = (y + leaf_y_) % kLeafSide;
      const std::uint64_t east = (*sources[west + 1])[from];
      storage[p][y] = ((*sources[west])[from] | (east << kLeafSide)) >> leaf_x_;
    }
  }
  return std::span(storage).first(count);
}

NodePtr Tree::square(const Point& corner, int level, NodeSource* source) const {
  SquareCopier copier{source};
  return Realignment(*this, corner, level).fold(copier, kLeafLevel + 1);
}

std::uint64_t hash_of_shape(const Pattern& pattern, const Box& bounds) {
  // Node hashes depend on where the squares fall, so they are taken from the cells' own corner.
  const int level = level_for(std::max(bounds.width(), bounds.height()));
  SquareHasher hasher;
  return Realignment(Tree::of(pattern), {bounds.left, bounds.top}, level).fold(hasher);
}

}  // namespace gladder::life
