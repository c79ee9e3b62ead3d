// Moving, mirroring and cropping a Pattern. Each distinct node is rewritten once.

#include <algorithm>
#include <unordered_map>

#include "gladder/life/pattern.h"
#include "pattern/bits.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

/// Rebuilds a tree with one change to each plane and one to each branch.
template <class ChangePlane, class ChangeBranch>
NodePtr rewrite(const NodePtr& root, ChangePlane change_plane, ChangeBranch change_branch) {
  std::unordered_map<const Node*, NodePtr> done;
  const std::function<NodePtr(const NodePtr&)> visit = [&](const NodePtr& node) -> NodePtr {
    if (!node) return {};
    if (const auto known = done.find(node.get()); known != done.end()) return known->second;
    NodePtr result;
    if (node->is_leaf()) {
      std::vector<Plane> planes(node->planes().begin(), node->planes().end());
      std::ranges::for_each(planes, change_plane);
      result = Node::leaf(planes);
    } else {
      result = Node::branch(change_branch(*node, visit));
    }
    if (node->is_shared()) done[node.get()] = result;
    return result;
  };
  return visit(root);
}

/// `sources[q]` is the quadrant that moves to q.
NodePtr mirror(const NodePtr& root, std::array<int, 4> sources, void (*mirror_plane)(Plane&)) {
  return rewrite(root, mirror_plane, [&](const Node& node, const auto& visit) {
    Quadrants quadrants;
    for (int q = 0; q < 4; ++q) quadrants[q] = visit(node.quadrants()[sources[q]]);
    return quadrants;
  });
}

void reverse_columns(Plane& plane) {
  for (std::uint32_t& row : plane) {
    row = __builtin_bswap32(row);
    row = (row >> 4 & 0x0f0f0f0f) | (row & 0x0f0f0f0f) << 4;
    row = (row >> 2 & 0x33333333) | (row & 0x33333333) << 2;
    row = (row >> 1 & 0x55555555) | (row & 0x55555555) << 1;
  }
}

/// Keeps the cells before a column (`axis` 1) or row (`axis` 2), or else those from it on.
NodePtr keep_side(const NodePtr& root, int axis, const BigInt& offset, bool keep_before) {
  if (!root) return {};
  if (offset <= 0) return keep_before ? NodePtr() : root;
  if (offset >> root->level() != 0) return keep_before ? root : NodePtr();

  const std::int64_t in_leaf = *(offset % kLeafSide).to_int64();
  const auto kept =
      static_cast<std::uint32_t>(keep_before ? low_bits(in_leaf) : ~low_bits(in_leaf));
  const auto cut_plane = [&](Plane& plane) {
    for (int y = 0; y < kLeafSide; ++y) plane[y] &= axis == 1 ? kept : 0U - ((kept >> y) & 1);
  };
  return rewrite(root, cut_plane, [&](const Node& node, const auto& visit) {
    const bool cut_in_far_half = offset.bit(node.level() - 1);
    Quadrants quadrants;
    for (int q = 0; q < 4; ++q) {
      const bool far = (q & axis) != 0;
      if (far == cut_in_far_half) {
        quadrants[q] = visit(node.quadrants()[q]);
      } else if (far != keep_before) {
        quadrants[q] = node.quadrants()[q];
      }
    }
    return quadrants;
  });
}

/// Where a root that starts at `start` starts once that axis is negated.
BigInt negated_start(const BigInt& start, const NodePtr& root) {
  return root ? 1 - start - BigInt::power_of_two(root->level()) : start;
}

}  // namespace

Pattern Pattern::shifted(const BigInt& dx, const BigInt& dy) const {
  const auto& [root, origin] = Tree::of(*this);
  return Tree::pattern(root, {origin.x + dx, origin.y + dy}).with_generation(generation_);
}

Pattern Pattern::flipped_left_right() const {
  const auto& [root, origin] = Tree::of(*this);
  return Tree::pattern(mirror(root, {1, 0, 3, 2}, reverse_columns),
                       {negated_start(origin.x, root), origin.y})
      .with_generation(generation_);
}

Pattern Pattern::flipped_top_bottom() const {
  const auto& [root, origin] = Tree::of(*this);
  return Tree::pattern(
             mirror(root, {2, 3, 0, 1}, [](Plane& plane) { std::ranges::reverse(plane); }),
             {origin.x, negated_start(origin.y, root)})
      .with_generation(generation_);
}

Pattern Pattern::transposed() const {
  const auto& [root, origin] = Tree::of(*this);
  return Tree::pattern(mirror(root, {0, 2, 1, 3}, transpose), {origin.y, origin.x})
      .with_generation(generation_);
}

Pattern Pattern::rotated(int quarter_turns) const {
  switch (quarter_turns & 3) {
    case 1:
      return transposed().flipped_left_right();
    case 2:
      return flipped_top_bottom().flipped_left_right();
    case 3:
      return transposed().flipped_top_bottom();
    default:
      return *this;
  }
}

Pattern Pattern::cropped(const Box& box) const {
  const auto& [root, origin] = Tree::of(*this);
  NodePtr kept = keep_side(root, 1, box.left - origin.x, false);
  kept = keep_side(kept, 1, box.right + 1 - origin.x, true);
  kept = keep_side(kept, 2, box.top - origin.y, false);
  kept = keep_side(kept, 2, box.bottom + 1 - origin.y, true);
  return Tree::pattern(std::move(kept), origin).with_generation(generation_);
}

}  // namespace gladder::life
