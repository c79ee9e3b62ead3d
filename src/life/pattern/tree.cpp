#include "pattern/tree.h"

#include <algorithm>
#include <memory>
#include <unordered_map>

namespace gladder::life {
namespace {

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

bool Tree::is_shared(const Pattern& pattern) {
  return pattern.tree_ && (pattern.tree_.use_count() > 1 || pattern.tree_->root->is_shared());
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
