// Moving, mirroring and cropping a Pattern. Each distinct node is rewritten once.

#include <algorithm>
#include <unordered_map>

#include "gladder/life/pattern.h"
#include "pattern/bits.h"
#include "pattern/operations.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

/// Rebuilds a tree with one change to each plane and one to each branch.
template <class ChangePlane, class ChangeBranch>
NodePtr rewrite(const NodePtr& root, NodeSource* source, ChangePlane change_plane,
                ChangeBranch change_branch) {
  std::unordered_map<const Node*, NodePtr> done;
  const std::function<NodePtr(const NodePtr&)> visit = [&](const NodePtr& node) -> NodePtr {
    if (!node) return {};
    if (const auto known = done.find(node.get()); known != done.end()) return known->second;
    NodePtr result;
    if (node->is_leaf()) {
      std::vector<Plane> planes(node->planes().begin(), node->planes().end());
      for (std::size_t bit = 0; bit < planes.size(); ++bit) change_plane(planes[bit], bit);
      result = Node::leaf(planes, NodeSource::next(source));
    } else {
      Quadrants quadrants = change_branch(*node, visit);
      result = Node::branch(std::move(quadrants), NodeSource::next(source));
    }
    if (node->is_shared()) done[node.get()] = result;
    return result;
  };
  return visit(root);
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
NodePtr keep_side(const NodePtr& root, int axis, const BigInt& offset, bool keep_before,
                  NodeSource* source) {
  if (!root) return {};
  if (offset <= 0) return keep_before ? NodePtr() : root;
  if (offset >> root->level() != 0) return keep_before ? root : NodePtr();

  const std::int64_t in_leaf = *(offset % kLeafSide).to_int64();
  const auto kept =
      static_cast<std::uint32_t>(keep_before ? low_bits(in_leaf) : ~low_bits(in_leaf));
  const auto cut_plane = [&](Plane& plane, std::size_t /*bit*/) {
    for (int y = 0; y < kLeafSide; ++y) plane[y] &= axis == 1 ? kept : 0U - ((kept >> y) & 1);
  };
  return rewrite(root, source, cut_plane, [&](const Node& node, const auto& visit) {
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

Pattern apply_isometry(const Pattern& pattern, Isometry isometry, NodeSource* source) {
  if (isometry == Isometry{}) return pattern;
  const auto mirror_plane = [&](Plane& plane, std::size_t /*bit*/) {
    if (isometry.swaps_axes) transpose(plane);
    if (isometry.negates_x) reverse_columns(plane);
    if (isometry.negates_y) std::ranges::reverse(plane);
  };
  const auto mirror_branch = [&](const Node& node, const auto& visit) {
    Quadrants quadrants;
    for (int q = 0; q < 4; ++q) {
      const int swapped = isometry.swaps_axes ? (q >> 1) | ((q & 1) << 1) : q;
      const int image = swapped ^ (isometry.negates_x ? 1 : 0) ^ (isometry.negates_y ? 2 : 0);
      quadrants[image] = visit(node.quadrants()[q]);
    }
    return quadrants;
  };
  const NodePtr& root = Tree::of(pattern).root;
  Point origin = Tree::of(pattern).origin;
  if (isometry.swaps_axes) std::swap(origin.x, origin.y);
  if (isometry.negates_x) origin.x = negated_start(origin.x, root);
  if (isometry.negates_y) origin.y = negated_start(origin.y, root);
  return Tree::pattern(rewrite(root, source, mirror_plane, mirror_branch), origin)
      .with_generation(pattern.generation());
}

Pattern crop(const Pattern& pattern, const Box& box, NodeSource* source) {
  const auto& [root, origin] = Tree::of(pattern);
  NodePtr kept = keep_side(root, 1, box.left - origin.x, false, source);
  kept = keep_side(kept, 1, box.right + 1 - origin.x, true, source);
  kept = keep_side(kept, 2, box.top - origin.y, false, source);
  kept = keep_side(kept, 2, box.bottom + 1 - origin.y, true, source);
  return Tree::pattern(std::move(kept), origin).with_generation(pattern.generation());
}

Pattern odd_cells(const Pattern& pattern, NodeSource* source) {
  const auto keep_lowest = [](Plane& plane, std::size_t bit) {
    if (bit > 0) plane = {};
  };
  const auto visit_all = [](const Node& node, const auto& visit) {
    Quadrants quadrants;
    std::ranges::transform(node.quadrants(), quadrants.begin(), visit);
    return quadrants;
  };
  const auto& [root, origin] = Tree::of(pattern);
  return Tree::pattern(rewrite(root, source, keep_lowest, visit_all), origin)
      .with_generation(pattern.generation());
}

Pattern Pattern::shifted(const BigInt& dx, const BigInt& dy) const {
  const auto& [root, origin] = Tree::of(*this);
  return Tree::pattern(root, {origin.x + dx, origin.y + dy}).with_generation(generation_);
}

Pattern Pattern::flipped_left_right() const { return apply_isometry(*this, {.negates_x = true}); }

Pattern Pattern::flipped_top_bottom() const { return apply_isometry(*this, {.negates_y = true}); }

Pattern Pattern::transposed() const { return apply_isometry(*this, {.swaps_axes = true}); }

Pattern Pattern::rotated(int quarter_turns) const {
  const int turns = quarter_turns & 3;
  return apply_isometry(*this, {.swaps_axes = turns % 2 == 1,
                                .negates_x = turns == 1 || turns == 2,
                                .negates_y = turns >= 2});
}

Pattern Pattern::cropped(const Box& box) const { return crop(*this, box); }

}  // namespace gladder::life
