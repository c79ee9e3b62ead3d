// Walks the quadtree down to nodes of a block's size, whose populations are known, and skips all
// that lies outside the viewport. Only blocks smaller than a leaf look at cells.

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "gladder/error.h"
#include "gladder/life/render.h"
#include "pattern/block_sums.h"
#include "pattern/tree.h"
#include "render/picture_layout.h"

namespace gladder::life {
namespace {

/// Boyer and Moore's vote: it ends on the state that has most of the weight, if any has.
struct StateVote {
  void add(State other, int weight) {
    if (other != state && weight > lead) {
      state = other;
      lead = -lead;
    }
    lead = static_cast<std::int16_t>(lead + (other == state ? weight : -weight));
  }

  State state = 0;
  std::int16_t lead = 0;
};

Plane live_cells_of(const Node& leaf) {
  Plane live{};
  for (const Plane& plane : leaf.planes()) {
    for (int row = 0; row < kLeafSide; ++row) live[row] |= plane[row];
  }
  return live;
}

/// A state of the leaf, and the one that most of its live cells have, if there is one: it settles
/// on each bit in turn.
State commonest_state(const Node& leaf) {
  Plane running = live_cells_of(leaf);
  auto count = static_cast<int>(leaf.population());
  unsigned state = 0;
  for (std::size_t bit = 0; bit < leaf.planes().size(); ++bit) {
    const Plane& plane = leaf.planes()[bit];
    int ones = 0;
    for (int y = 0; y < kLeafSide; ++y) ones += std::popcount(running[y] & plane[y]);
    const bool is_set = 2 * ones >= count;
    for (int y = 0; y < kLeafSide; ++y) running[y] &= is_set ? plane[y] : ~plane[y];
    count = is_set ? ones : count - ones;
    state |= (is_set ? 1U : 0U) << bit;
  }
  return static_cast<State>(state);
}

class BlockSampler {
 public:
  /// With `densities_for_state`, shrunk blocks also tell a state.
  explicit BlockSampler(const Viewport& viewport, std::optional<int> densities_for_state = {})
      : view_(viewport),
        sums_(viewport),
        unit_(viewport.shrink >= kLeafLevel ? viewport.shrink - 1 : 0),
        width_(std::int64_t{viewport.columns} << (viewport.shrink - unit_)),
        height_(std::int64_t{viewport.rows} << (viewport.shrink - unit_)),
        densities_for_state_(densities_for_state.value_or(0)),
        votes_(densities_for_state && viewport.shrink > 0 ? sums_.size() : 0) {}

  std::vector<std::uint8_t> run(const Tree& tree) {
    if (tree.root && sums_.size() > 0) {
      const Point offset{tree.origin.x - view_.corner.x, tree.origin.y - view_.corner.y};
      visit_far(*tree.root, offset.x >> unit_, offset.y >> unit_);
    }
    std::vector<std::uint8_t> blocks = sums_.shades();
    for (std::size_t at = 0; at < votes_.size(); ++at) {
      if (blocks[at] == 0) continue;
      const int density = (blocks[at] - 1) * densities_for_state_ / kFull;
      blocks[at] =
          static_cast<std::uint8_t>(1 + ((votes_[at].state - 1) * densities_for_state_) + density);
    }
    return blocks;
  }

 private:
  static constexpr int kFull = 255;
  static constexpr int kNearLevels = 48;

  /// The top of the tree, where places need more than 64 bits.
  void visit_far(const Node& node, const BigInt& x, const BigInt& y) {
    const int levels = std::max(node.level() - unit_, 0);
    const BigInt side = BigInt::power_of_two(levels);
    if (x >= width_ || y >= height_ || x + side <= 0 || y + side <= 0) return;
    if (levels <= kNearLevels) return visit(node, *x.to_int64(), *y.to_int64());
    const BigInt half = side >> 1;
    for (int q = 0; q < 4; ++q) {
      const NodePtr& quadrant = node.quadrants()[q];
      if (quadrant) visit_far(*quadrant, x + half * (q & 1), y + half * (q >> 1));
    }
  }

  void visit(const Node& node, std::int64_t x, std::int64_t y) {
    const std::int64_t side = std::int64_t{1} << std::max(node.level() - unit_, 0);
    if (x >= width_ || y >= height_ || x + side <= 0 || y + side <= 0) return;
    const std::int64_t half = side / 2;
    if (node.level() <= view_.shrink) return add_node(node, x + half, y + half);
    if (node.is_leaf()) return add_leaf(node, x, y);
    for (int q = 0; q < 4; ++q) {
      const NodePtr& quadrant = node.quadrants()[q];
      if (quadrant) visit(*quadrant, x + half * (q & 1), y + half * (q >> 1));
    }
  }

  /// A node that straddles the edge goes to the nearest block, so that no cell in view is lost.
  void add_node(const Node& node, std::int64_t middle_x, std::int64_t middle_y) {
    const std::int64_t column = std::min(middle_x, width_ - 1) / 2;
    const std::int64_t row = std::min(middle_y, height_ - 1) / 2;
    const std::size_t block = (row * view_.columns) + column;
    const int share = share_of_block(node);
    sums_[block] += share;
    if (!votes_.empty()) votes_[block].add(state_for(node), share);
  }

  /// In 255ths, rounded up.
  int share_of_block(const Node& node) {
    constexpr int kMostExactShrink = 27;
    if (view_.shrink <= kMostExactShrink)
      return static_cast<int>((((node.population() * kFull) - 1) >> (2 * view_.shrink)) + 1);
    const double share =
        std::ldexp(density(node), -2 * std::min(view_.shrink - node.level(), kMaxLevel));
    return std::max(1, static_cast<int>(std::ceil(share * kFull)));
  }

  /// That of its fullest leaf, roughly. Regular patterns ask for the same few nodes many times.
  State state_for(const Node& node) {
    if (node.highest_state() == 1) return 1;
    auto& [known, state] = recent_states_[node.hash() % recent_states_.size()];
    if (known == &node) return state;
    const Node* part = &node;
    while (!part->is_leaf()) {
      part = std::ranges::max_element(part->quadrants(), {}, [](const NodePtr& quadrant) {
               return quadrant ? quadrant->population() : 0;
             })->get();
    }
    known = &node;
    return state = commonest_state(*part);
  }

  void add_leaf(const Node& leaf, std::int64_t x, std::int64_t y) {
    const Plane live = live_cells_of(leaf);
    sums_.add({x, y}, live);
    if (view_.shrink == 0 ? leaf.highest_state() > 1 : !votes_.empty())
      add_states(leaf, live, x, y);
  }

  void add_states(const Node& leaf, const Plane& live, std::int64_t x, std::int64_t y) {
    const std::int64_t first = std::max<std::int64_t>(-x, 0);
    const std::int64_t end = std::min<std::int64_t>(width_ - x, kLeafSide);
    const auto in_view = static_cast<std::uint32_t>((1ULL << end) - (1ULL << first));
    for (int row = 0; row < kLeafSide; ++row) {
      if (y + row < 0 || y + row >= height_) continue;
      const std::size_t blocks = ((y + row) >> view_.shrink) * view_.columns;
      for (std::uint32_t rest = live[row] & in_view; rest != 0; rest &= rest - 1) {
        const int column = std::countr_zero(rest);
        const State state = leaf.state_at(column, row);
        const std::size_t block = blocks + ((x + column) >> view_.shrink);
        if (view_.shrink == 0) {
          sums_[block] = state;
        } else {
          votes_[block].add(state, 1);
        }
      }
    }
  }

  double density(const Node& node) {
    if (node.population() < Node::kManyCells) {
      return std::ldexp(static_cast<double>(node.population()), -2 * node.level());
    }
    if (const auto known = densities_.find(&node); known != densities_.end()) return known->second;
    double sum = 0;
    for (const NodePtr& quadrant : node.quadrants()) sum += quadrant ? density(*quadrant) : 0;
    return densities_[&node] = sum / 4;
  }

  Viewport view_;
  BlockSums sums_;
  int unit_;  // Places are counted in 2^unit_ cells: single cells, or half blocks.
  std::int64_t width_;
  std::int64_t height_;
  int densities_for_state_;
  std::vector<StateVote> votes_;  // For each block, or none.
  std::array<std::pair<const Node*, State>, 1024> recent_states_{};
  std::unordered_map<const Node*, double> densities_;  // Of nodes whose population saturates.
};

}  // namespace

Viewport Viewport::covering(const Box& box, int most_columns, int most_rows) {
  if (box.width() < 1 || box.height() < 1 || most_columns < 1 || most_rows < 1) {
    throw InputError("the window is empty; its width and height must be 1 or more");
  }
  const BigInt last_x = box.width() - 1;
  const BigInt last_y = box.height() - 1;
  const auto shrink =
      std::max((last_x / most_columns).bit_width(), (last_y / most_rows).bit_width());
  const auto blocks = [&](const BigInt& last) {
    return static_cast<int>(*(last >> shrink).to_int64()) + 1;
  };
  return {{box.left, box.top}, blocks(last_x), blocks(last_y), static_cast<int>(shrink)};
}

std::vector<std::uint8_t> sample(const Pattern& pattern, const Viewport& viewport) {
  return BlockSampler(viewport).run(Tree::of(pattern));
}

std::vector<std::uint8_t> sample_in_colour(const Pattern& pattern, const Rule& rule,
                                           const Viewport& viewport) {
  require_states_of(rule, pattern);
  if (rule.states() == 2) return sample(pattern, viewport);
  return BlockSampler(viewport, densities_for_each_state(rule)).run(Tree::of(pattern));
}

}  // namespace gladder::life
