// Set operations and comparison. Both trees are brought into one frame, and each distinct pair of
// nodes is combined once.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "gladder/life/pattern.h"
#include "pattern/changed_cells.h"
#include "pattern/operations.h"
#include "pattern/position.h"
#include "pattern/realignment.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

Position pair_key(const Node* a, const Node* b) {
  return {reinterpret_cast<std::intptr_t>(a), reinterpret_cast<std::intptr_t>(b)};
}

std::uint32_t differences_in_row(const Node& a, const Node& b, int y) {
  const auto row_of = [&](const Node& leaf, std::size_t plane) {
    return plane < leaf.planes().size() ? leaf.planes()[plane][y] : 0;
  };
  std::uint32_t differences = 0;
  for (std::size_t plane = 0; plane < std::max(a.planes().size(), b.planes().size()); ++plane)
    differences |= row_of(a, plane) ^ row_of(b, plane);
  return differences;
}

class Combiner {
 public:
  Combiner(Kept kept, NodeSource* source) : kept_(kept), source_(source) {}

  NodePtr combine(const NodePtr& a, const NodePtr& b) {
    if (a == b) return kept_.both ? a : NodePtr();
    if (!b) return kept_.only_first ? a : NodePtr();
    if (!a) return kept_.only_second ? b : NodePtr();
    if (a->is_leaf()) return combine_leaves(*a, *b);
    const Position key = pair_key(a.get(), b.get());
    if (const auto known = done_.find(key); known != done_.end()) return known->second;
    Quadrants quadrants;
    for (int q = 0; q < 4; ++q) quadrants[q] = combine(a->quadrants()[q], b->quadrants()[q]);
    return done_[key] = interner_.branch(std::move(quadrants), NodeSource::next(source_));
  }

 private:
  NodePtr combine_leaves(const Node& a, const Node& b) {
    std::vector<Plane> planes(std::max(a.planes().size(), b.planes().size()));
    for (int y = 0; y < kLeafSide; ++y) {
      const std::uint32_t in_b = b.live_row(y);
      const std::uint32_t from_a = (kept_.only_first ? ~in_b : 0) | (kept_.both ? in_b : 0) |
                                   (kept_.both_in_other_states ? differences_in_row(a, b, y) : 0);
      const std::uint32_t from_b = kept_.only_second ? ~a.live_row(y) : 0;
      for (std::size_t p = 0; p < a.planes().size(); ++p) planes[p][y] |= a.planes()[p][y] & from_a;
      for (std::size_t p = 0; p < b.planes().size(); ++p) planes[p][y] |= b.planes()[p][y] & from_b;
    }
    return interner_.leaf(planes, NodeSource::next(source_));
  }

  Kept kept_;
  NodeSource* source_;
  Interner interner_;
  std::unordered_map<Position, NodePtr, PositionHash> done_;
};

/// A square that holds what matters of two trees, placed so that the first need not be realigned.
struct Frame {
  Point corner;
  int level = 0;
};

Frame frame_around(const Tree& first, const Tree& second) {
  const BigInt side = BigInt::power_of_two(first.root->level());
  const auto start = [&](const BigInt& own, const BigInt& other) {
    return own + std::min(BigInt(), (other - own) / side * side);
  };
  const Point corner{start(first.origin.x, second.origin.x),
                     start(first.origin.y, second.origin.y)};
  const auto reach = [&](const Tree& tree) {
    return std::max(tree.origin.x - corner.x, tree.origin.y - corner.y) +
           BigInt::power_of_two(tree.root->level());
  };
  return {corner, level_for(std::max(reach(first), reach(second)))};
}

bool same_cells(const Node* a, const Node* b, std::unordered_set<Position, PositionHash>& met) {
  if (a == b) return true;
  if (!a || !b || a->hash() != b->hash()) return false;
  if (a->is_leaf()) return std::ranges::equal(a->planes(), b->planes());
  // A difference ends the whole comparison, so a pair that is met again was equal.
  if (a->level() >= Realignment::kLowestLevelWorthRemembering && !met.insert(pair_key(a, b)).second)
    return true;
  return std::ranges::equal(a->quadrants(), b->quadrants(), [&](const auto& x, const auto& y) {
    return same_cells(x.get(), y.get(), met);
  });
}

/// Compares a tree's root with the same square of another, however that one is aligned.
class Comparison {
 public:
  Comparison(const Tree& first, const Tree& second)
      : root_(first.root.get()), other_(second, first.origin, root_->level()) {}

  bool is_equal() { return is_equal(root_, other_.whole(), root_->level()); }

 private:
  bool is_equal(const Node* node, const Realignment::Group& group, int level) {
    if (group == Realignment::Group{}) return node == nullptr;
    if (other_.is_aligned(level)) return same_cells(node, group[0], aligned_pairs_);
    if (level == kLeafLevel) {
      return std::ranges::equal(node != nullptr ? node->planes() : std::span<const Plane>(),
                                without_empty_planes(other_.cut_leaf(group, storage_)));
    }
    if (level >= Realignment::kLowestLevelWorthRemembering) {
      const auto [met, is_new] = met_.try_emplace(group, node);
      // The group was equal to the node that it met before.
      if (!is_new) return same_cells(node, met->second, aligned_pairs_);
    }
    for (int i = 0; i < 4; ++i) {
      if (!is_equal(quadrant_of(node, i), other_.quadrant(group, level, i), level - 1))
        return false;
    }
    return true;
  }

  const Node* root_;
  Realignment other_;
  Realignment::LeafPlanes storage_;
  std::unordered_map<Realignment::Group, const Node*, Realignment::GroupHash> met_;
  std::unordered_set<Position, PositionHash> aligned_pairs_;
};

}  // namespace

Pattern combine(const Pattern& a, const Pattern& b, Kept kept, NodeSource* source) {
  if (a.empty()) return kept.only_second ? b.with_generation(a.generation()) : a;
  if (b.empty()) return kept.only_first ? a : b.with_generation(a.generation());
  const Tree& first = Tree::of(a);
  const Tree& second = Tree::of(b);
  const auto [corner, level] =
      kept.only_second ? frame_around(first, second) : Frame{first.origin, first.root->level()};
  return Tree::pattern(Combiner(kept, source)
                           .combine(first.square(corner, level, source),
                                    second.square(corner, level, source)),
                       corner)
      .with_generation(a.generation());
}

Pattern operator|(const Pattern& a, const Pattern& b) { return combine(a, b, kUnion); }

Pattern operator&(const Pattern& a, const Pattern& b) { return combine(a, b, {.both = true}); }

Pattern operator-(const Pattern& a, const Pattern& b) { return combine(a, b, kDifference); }

Pattern operator^(const Pattern& a, const Pattern& b) {
  return combine(a, b, kSymmetricDifference);
}

Pattern changed_cells(const Pattern& a, const Pattern& b) {
  const bool has_states = std::max(a.highest_state(), b.highest_state()) > 1;
  return combine(a, b,
                 {.only_first = true, .only_second = true, .both_in_other_states = has_states});
}

bool operator==(const Pattern& a, const Pattern& b) {
  if (a.empty() || b.empty()) return a.empty() == b.empty();
  // With equal populations, nothing of `b` can lie outside a square that matches all of `a`.
  if (a.population() != b.population()) return false;
  return Comparison(Tree::of(a), Tree::of(b)).is_equal();
}

}  // namespace gladder::life
