// All four operations are one walk. For each live cell s of a stamp, each cell p of a target is
// changed by what a source has at p + s. To find a shape, the target is the places and the source
// is the pattern. To draw one, they change roles, and the stamp is the shape turned half round.
//
// For a square of the target and one of the stamp, p + s lies in a group of four squares of the
// source. The walk halves all three, and remembers the result for each combination that it meets.
// The quarters of the stamp are applied in turn, so a place that one of them has ruled out costs
// the others nothing.

#include "occurrences/stamping.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "occurrences/node_maker.h"
#include "pattern/boxes.h"
#include "pattern/realignment.h"

namespace gladder::life {
namespace {

/// What becomes of the target's cell at p, for a cell of the stamp at s.
enum class Effect {
  /// It stays only if the source at p + s has the stamp's state.
  keep_if_same,
  /// It stays only if the source there is dead.
  keep_if_dead,
  /// If the source there is live, it takes the stamp's state.
  draw,
  /// If the source there is live, it dies.
  erase,
};

using Group = Realignment::Group;

/// The 64×64 cells of a group of leaves.
class GroupCells {
 public:
  explicit GroupCells(const Group& leaves) {
    for (const Node* leaf : leaves) {
      if (leaf != nullptr) planes_ = std::max(planes_, static_cast<int>(leaf->planes().size()));
    }
    std::fill_n(bits_.begin(), planes_, Rows{});
    for (int i = 0; i < 4; ++i) {
      if (leaves[i] == nullptr) continue;
      int bit = 0;
      for (const Plane& plane : leaves[i]->planes()) {
        for (int y = 0; y < kLeafSide; ++y)
          bits_[bit][i / 2 * kLeafSide + y] |= std::uint64_t{plane[y]} << (i % 2 * kLeafSide);
        ++bit;
      }
    }
  }

  /// Which of the 32 cells from (x, y) rightward have `state`.
  [[nodiscard]] std::uint32_t having(State state, int x, int y) const {
    std::uint64_t same = state >> planes_ == 0 ? ~std::uint64_t{0} : 0;
    for (int bit = 0; bit < planes_; ++bit)
      same &= ((state >> bit) & 1) != 0 ? bits_[bit][y] : ~bits_[bit][y];
    return static_cast<std::uint32_t>(same >> x);
  }

  /// A bit for each row that has a live cell.
  [[nodiscard]] std::uint64_t live_rows() const {
    std::uint64_t rows = 0;
    for (int bit = 0; bit < planes_; ++bit) {
      for (int y = 0; y < 2 * kLeafSide; ++y) rows |= std::uint64_t{bits_[bit][y] != 0} << y;
    }
    return rows;
  }

 private:
  using Rows = std::array<std::uint64_t, 2 * kLeafSide>;

  std::array<Rows, kMaxPlanes> bits_;
  int planes_ = 0;
};

/// Calls `visit(x, y, state)` for the live cells of a leaf, until it returns false.
template <class Visit>
void for_each_live_cell(const Node& leaf, const Visit& visit) {
  std::uint64_t left = leaf.population();
  for (int y = 0; left > 0; ++y) {
    for (std::uint32_t live = leaf.live_row(y); live != 0; live &= live - 1, --left) {
      const int x = std::countr_zero(live);
      if (!visit(x, y, leaf.state_at(x, y))) return;
    }
  }
}

class Stamping {
 public:
  Stamping(Effect effect, const Context& context)
      : effect_(effect), maker_(context, is_search() ? "the search" : "the new pattern") {}

  /// The result lies within `reach`. Without a target, a search starts from every place there.
  Pattern run(const Pattern* target, const Pattern& stamp, const Pattern& source,
              const Box& reach) {
    const Box stamp_box = *stamp.bounds();
    const NodePtr stamp_root = maker_.shape(stamp, stamp_box);
    // The places are fewer than the pattern's cells, so it is they that get cut into new squares.
    const Point& in_source = Tree::of(source).origin;
    const Point anchor = is_search() || target->empty()
                             ? Point{in_source.x - stamp_box.left, in_source.y - stamp_box.top}
                             : Tree::of(*target).origin;
    const BigInt radius = std::max({anchor.x - reach.left, anchor.y - reach.top,
                                    reach.right + 1 - anchor.x, reach.bottom + 1 - anchor.y});
    const int level = std::max(level_for(radius) + 1, stamp_root->level());
    const BigInt half = BigInt::power_of_two(level - 1);
    const Point corner{anchor.x - half, anchor.y - half};

    const NodePtr start = target != nullptr ? maker_.square(*target, corner, level) : full(level);
    const NodePtr around =
        maker_.square(source, {corner.x + stamp_box.left, corner.y + stamp_box.top}, level + 1);
    Group group{};
    for (int i = 0; i < 4; ++i) group[i] = quadrant_of(around.get(), i);
    return Tree::pattern(apply(start.get(), stamp_root.get(), group, level), corner);
  }

 private:
  struct Key {
    const Node* target;
    const Node* stamp;
    Group source;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const noexcept {
      const Realignment::GroupHash hash;
      return mix(hash({key.target, key.stamp}), hash(key.source));
    }
  };
  static constexpr std::size_t kBytesToRemember = 96;

  [[nodiscard]] bool is_search() const {
    return effect_ == Effect::keep_if_same || effect_ == Effect::keep_if_dead;
  }

  NodePtr full(int level) {
    Plane ones;
    ones.fill(~0U);
    NodePtr node = maker_.leaf({&ones, 1});
    while (node->level() < level) node = maker_.branch({node, node, node, node});
    return node;
  }

  /// A stamp of a lower level lies in the top-left corner.
  NodePtr apply(const Node* target, const Node* stamp, const Group& source, int level) {
    if (stamp == nullptr || (target == nullptr && effect_ != Effect::draw))
      return Node::share(target);
    if (source == Group{}) return effect_ == Effect::keep_if_same ? NodePtr() : Node::share(target);
    if (level == kLeafLevel) {
      maker_.take_step();
      return is_search() ? search_leaf(*target, *stamp, source) : draw_leaf(target, *stamp, source);
    }
    const Key key{target, stamp, source};
    if (const auto known = done_.find(key); known != done_.end()) return known->second;
    maker_.take_step(kBytesToRemember);

    const bool is_stamp_lower = stamp->level() < level;
    Quadrants parts;
    for (int i = 0; i < 4; ++i) {
      parts[i] = Node::share(quadrant_of(target, i));
      for (int q = 0; q < (is_stamp_lower ? 1 : 4); ++q) {
        parts[i] = apply(parts[i].get(), is_stamp_lower ? stamp : quadrant_of(stamp, q),
                         inner_group(source, i % 2 + q % 2, i / 2 + q / 2), level - 1);
      }
    }
    const bool is_unchanged = target != nullptr && parts == target->quadrants();
    return done_[key] = is_unchanged ? Node::share(target) : maker_.branch(std::move(parts));
  }

  /// Of the 4×4 quadrants in a group, the 2×2 whose top-left is at (left, top).
  static Group inner_group(const Group& group, int left, int top) {
    Group inner{};
    for (int i = 0; i < 4; ++i) {
      const int x = left + i % 2;
      const int y = top + i / 2;
      inner[i] = quadrant_of(group[x / 2 + y / 2 * 2], x % 2 + y % 2 * 2);
    }
    return inner;
  }

  // These two are not inlined, as the walk may be 4,096 levels deep and they need much stack.

  [[gnu::noinline]] NodePtr search_leaf(const Node& target, const Node& stamp,
                                        const Group& source) {
    const GroupCells cells(source);
    Plane places = target.planes()[0];
    std::uint32_t rows_left = ~0U;
    for_each_live_cell(stamp, [&](int x, int y, State state) {
      const State wanted = effect_ == Effect::keep_if_same ? state : 0;
      for (std::uint32_t rows = rows_left; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        places[row] &= cells.having(wanted, x, y + row);
        rows_left ^= std::uint32_t{places[row] == 0} << row;
      }
      return rows_left != 0;
    });
    if (places == target.planes()[0]) return Node::share(&target);
    return rows_left != 0 ? maker_.leaf({&places, 1}) : NodePtr();
  }

  [[gnu::noinline]] NodePtr draw_leaf(const Node* target, const Node& stamp, const Group& source) {
    const GroupCells places(source);
    const std::uint64_t live_rows = places.live_rows();
    Realignment::LeafPlanes storage{};
    std::size_t count = stamp.planes().size();
    if (target != nullptr) {
      std::ranges::copy(target->planes(), storage.begin());
      count = std::max(count, target->planes().size());
    }
    const std::span<Plane> planes = std::span(storage).first(count);
    for_each_live_cell(stamp, [&](int x, int y, State state) {
      for (auto rows = static_cast<std::uint32_t>(live_rows >> y); rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        const std::uint32_t hit = ~places.having(0, x, y + row);
        unsigned bits = effect_ == Effect::draw ? state : 0;
        for (Plane& plane : planes) {
          plane[row] = (bits & 1) != 0 ? (plane[row] | hit) : (plane[row] & ~hit);
          bits >>= 1;
        }
      }
      return true;
    });
    return maker_.leaf(planes);
  }

  Effect effect_;
  NodeMaker maker_;
  std::unordered_map<Key, NodePtr, KeyHash> done_;
};

Pattern stamped(Effect effect, const Pattern& pattern, const Pattern& shape, const Pattern& places,
                const Context& context) {
  if (places.empty()) return pattern;
  const Box at = *places.bounds();
  const Box own = *shape.bounds();
  Box reach{at.left + own.left, at.top + own.top, at.right + own.right, at.bottom + own.bottom};
  if (const auto old = pattern.bounds()) reach = box_around(reach, *old);
  return Stamping(effect, context)
      .run(&pattern, shape.rotated(2), places, reach)
      .with_generation(pattern.generation());
}

}  // namespace

Pattern places_with(const Pattern& pattern, const Pattern& shape, const Context& context) {
  if (pattern.empty()) return {};
  const Box all = *pattern.bounds();
  const Box own = *shape.bounds();
  if (own.width() > all.width() || own.height() > all.height()) return {};
  const Box reach{all.left - own.left, all.top - own.top, all.right - own.right,
                  all.bottom - own.bottom};
  return Stamping(Effect::keep_if_same, context).run(nullptr, shape, pattern, reach);
}

Pattern places_clear_of(const Pattern& pattern, const Pattern& shape, const Pattern& places,
                        const Context& context) {
  if (places.empty()) return {};
  return Stamping(Effect::keep_if_dead, context).run(&places, shape, pattern, *places.bounds());
}

Pattern drawn_at(const Pattern& pattern, const Pattern& shape, const Pattern& places,
                 const Context& context) {
  return stamped(Effect::draw, pattern, shape, places, context);
}

Pattern erased_at(const Pattern& pattern, const Pattern& shape, const Pattern& places,
                  const Context& context) {
  return stamped(Effect::erase, pattern, shape, places, context);
}

}  // namespace gladder::life
