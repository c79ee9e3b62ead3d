// Connected components, from the leaves up, with each distinct node looked at once.
//
// The cells of a node fall into pieces that are connected within it. A piece that comes near no
// side of the node is a whole component. The others are open, and the node's parent joins them
// along the seams between its quadrants. No piece has a list of cells or a coordinate, so even a
// component of 2^100 cells costs only its distinct squares.
//
// In a vast lattice, countless small components may lie across one seam. A node with too many open
// pieces therefore gives up. What is left then lies along a few lines, so the next pass cuts it
// into squares at another offset, where it finds most of it whole.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "gladder/error.h"
#include "gladder/life/occurrences.h"
#include "occurrences/leaf_pieces.h"
#include "occurrences/node_maker.h"
#include "occurrences/stamping.h"

namespace gladder::life {
namespace {

/// A piece, by its number among those of its node.
using PieceId = std::uint32_t;

/// The shapes of the components, in the order in which they were met.
struct Shapes {
  std::vector<Occurrences> list;
  /// All shapes come from one NodeMaker, so equal ones are one node.
  std::unordered_map<const Node*, std::size_t> numbers;
};

/// What is known of one node.
struct Pieces {
  /// For each piece, the sides that it comes near. The open pieces are the first `open`.
  std::vector<std::uint8_t> sides;
  std::size_t open = 0;
  /// Of a leaf, the cells of each piece.
  std::vector<Plane> cells;
  /// Of a branch, the piece that each open piece of each quadrant belongs to.
  std::array<std::vector<PieceId>, 4> of_quadrant;
  /// Whether it gave up, and has no pieces.
  bool is_crowded = false;
  /// By the number of a shape, where in this node its whole components are.
  std::map<std::size_t, NodePtr> places;
};

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  PieceId root_of(PieceId member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(PieceId a, PieceId b) { parents_[root_of(a)] = root_of(b); }

 private:
  std::vector<PieceId> parents_;
};

/// Finds the components of one tree, but for those that are open in a crowded node.
class ComponentPass {
 public:
  ComponentPass(int distance, std::size_t most_open, NodeMaker& maker, Shapes& shapes)
      : distance_(distance), most_open_(most_open), maker_(maker), shapes_(shapes) {}

  const Pieces& pieces_of(const Node* node) {
    static const Pieces kNone;
    if (node == nullptr) return kNone;
    const auto [entry, is_new] = pieces_.try_emplace(node);
    Pieces& pieces = entry->second;
    if (!is_new) return pieces;
    if (node->is_leaf()) {
      split_leaf(*node, pieces);
    } else {
      join_quadrants(*node, pieces);
    }
    record_whole_components(*node, pieces);
    maker_.take_step(sizeof(Pieces) + kEntryBytes * (1 + pieces.places.size()) +
                     sizeof(Plane) * pieces.cells.size() + pieces.sides.size());
    return pieces;
  }

  /// The cells of the components that were not found.
  NodePtr leftovers(const Node* node) {
    const Pieces& pieces = pieces_of(node);
    if (!pieces.is_crowded) {
      std::vector<PieceId> open(pieces.open);
      std::iota(open.begin(), open.end(), 0);
      return cells_of(node, open);
    }
    const auto [known, is_new] = extracts_.try_emplace({node, {}});
    if (!is_new) return known->second;
    Quadrants parts;
    for (int q = 0; q < 4; ++q) parts[q] = leftovers(quadrant_of(node, q));
    return known->second = maker_.branch(std::move(parts));
  }

 private:
  /// Pairs of open pieces, one from each of two nodes, that are connected.
  using Links = std::vector<std::pair<PieceId, PieceId>>;
  /// What a map takes for an entry, beyond a large value.
  static constexpr std::size_t kEntryBytes = 96;

  void split_leaf(const Node& leaf, Pieces& pieces) const {
    pieces.cells = pieces_of_leaf(leaf, distance_);
    const auto is_open = [&](const Plane& cells) { return sides_near(cells, distance_) != 0; };
    pieces.open = std::ranges::partition(pieces.cells, is_open).begin() - pieces.cells.begin();
    for (const Plane& cells : pieces.cells) pieces.sides.push_back(sides_near(cells, distance_));
  }

  void join_quadrants(const Node& node, Pieces& pieces) {
    // The open pieces of the quadrants are numbered in a row, quadrant q's from `first[q]` on.
    std::array<PieceId, 5> first{};
    for (int q = 0; q < 4; ++q) {
      const Pieces& part = pieces_of(quadrant_of(&node, q));
      pieces.is_crowded |= part.is_crowded || part.open > most_open_;
      first[q + 1] = first[q] + part.open;
    }
    if (pieces.is_crowded) return;
    maker_.take_step(2 * sizeof(PieceId) * first[4]);

    DisjointSets sets(first[4]);
    for (int q = 0; q < 4; ++q) {
      for (int r = q + 1; r < 4; ++r) {
        for (const auto& [a, b] :
             links(quadrant_of(&node, q), quadrant_of(&node, r), r % 2 - q % 2, r / 2 - q / 2))
          sets.join(first[q] + a, first[r] + b);
      }
    }
    std::vector<std::uint8_t> sides(first[4]);
    for (int q = 0; q < 4; ++q) {
      const unsigned outer =
          (q % 2 == 0 ? kWestSide : kEastSide) | (q < 2 ? kNorthSide : kSouthSide);
      const Pieces& part = pieces_of(quadrant_of(&node, q));
      for (PieceId i = 0; i < part.open; ++i)
        sides[sets.root_of(first[q] + i)] |= part.sides[i] & outer;
    }
    std::vector<PieceId> numbers(first[4]);
    for (const bool open : {true, false}) {
      for (PieceId i = 0; i < first[4]; ++i) {
        if (sets.root_of(i) != i || (sides[i] != 0) != open) continue;
        numbers[i] = pieces.sides.size();
        pieces.sides.push_back(sides[i]);
      }
      if (open) pieces.open = pieces.sides.size();
    }
    for (int q = 0; q < 4; ++q) {
      for (PieceId i = first[q]; i < first[q + 1]; ++i)
        pieces.of_quadrant[q].push_back(numbers[sets.root_of(i)]);
    }
  }

  /// `b` is (dx, dy) squares from `a`, and touches it.
  const Links& links(const Node* a, const Node* b, int dx, int dy) {
    static const Links kNone;
    const Pieces& in_a = pieces_of(a);
    const Pieces& in_b = pieces_of(b);
    if (in_a.open == 0 || in_b.open == 0) return kNone;
    const auto [entry, is_new] = links_.try_emplace({a, b, dx, dy});
    Links& found = entry->second;
    if (!is_new) return found;
    if (a->is_leaf()) {
      link_leaves(in_a, in_b, dx, dy, found);
    } else {
      for (int pair = 0; pair < 16; ++pair) {
        const int q = pair / 4;
        const int r = pair % 4;
        const int x = 2 * dx + r % 2 - q % 2;
        const int y = 2 * dy + r / 2 - q / 2;
        if (std::abs(x) > 1 || std::abs(y) > 1) continue;
        for (const auto& [i, j] : links(quadrant_of(a, q), quadrant_of(b, r), x, y))
          found.emplace_back(in_a.of_quadrant[q][i], in_b.of_quadrant[r][j]);
      }
      std::ranges::sort(found);
      found.erase(std::unique(found.begin(), found.end()), found.end());
    }
    maker_.take_step(kEntryBytes + sizeof(found[0]) * found.capacity());
    return found;
  }

  void link_leaves(const Pieces& a, const Pieces& b, int dx, int dy, Links& found) const {
    const auto facing = [](int x, int y) {
      return (x < 0 ? kWestSide : 0U) | (x > 0 ? kEastSide : 0U) | (y < 0 ? kNorthSide : 0U) |
             (y > 0 ? kSouthSide : 0U);
    };
    for (PieceId i = 0; i < a.open; ++i) {
      if ((facing(dx, dy) & ~a.sides[i]) != 0) continue;
      const Plane near = cells_near(a.cells[i], distance_, dx, dy);
      for (PieceId j = 0; j < b.open; ++j) {
        if ((facing(-dx, -dy) & ~b.sides[j]) == 0 && cells_in_both(near, b.cells[j]) != Plane{})
          found.emplace_back(i, j);
      }
    }
  }

  /// The cells of some pieces of a node, whose numbers are in order.
  NodePtr cells_of(const Node* node, const std::vector<PieceId>& chosen) {
    if (chosen.empty()) return {};
    const Pieces& pieces = pieces_of(node);
    if (node->is_leaf()) return cells_of_leaf(*node, pieces, chosen);
    // A node that occurs just once is never asked for the same pieces again.
    NodePtr* known = nullptr;
    if (node->is_shared()) {
      const auto [entry, is_new] = extracts_.try_emplace({node, chosen});
      if (!is_new) return entry->second;
      maker_.take_step(kEntryBytes + sizeof(PieceId) * chosen.size());
      known = &entry->second;
    }
    Quadrants parts;
    for (int q = 0; q < 4; ++q) {
      std::vector<PieceId> within;
      for (PieceId i = 0; i < pieces.of_quadrant[q].size(); ++i) {
        if (std::ranges::binary_search(chosen, pieces.of_quadrant[q][i])) within.push_back(i);
      }
      parts[q] = cells_of(quadrant_of(node, q), within);
    }
    NodePtr cells = maker_.branch(std::move(parts));
    if (known != nullptr) *known = cells;
    return cells;
  }

  NodePtr cells_of_leaf(const Node& leaf, const Pieces& pieces, std::span<const PieceId> chosen) {
    Plane mask{};
    for (const PieceId piece : chosen) {
      for (int y = 0; y < kLeafSide; ++y) mask[y] |= pieces.cells[piece][y];
    }
    std::vector<Plane> planes;
    for (const Plane& plane : leaf.planes()) planes.push_back(cells_in_both(plane, mask));
    return maker_.leaf(planes);
  }

  void record_whole_components(const Node& node, Pieces& pieces) {
    if (!node.is_leaf()) {
      std::map<std::size_t, Quadrants> within;
      for (int q = 0; q < 4; ++q) {
        for (const auto& [shape, places] : pieces_of(quadrant_of(&node, q)).places)
          within[shape][q] = places;
      }
      for (auto& [shape, parts] : within) pieces.places[shape] = maker_.branch(std::move(parts));
    }
    for (PieceId piece = pieces.open; piece < pieces.sides.size(); ++piece) {
      const Pattern cells = Tree::pattern(cells_of(&node, {piece}), {});
      const Box box = *cells.bounds();
      const NodePtr shape = maker_.shape(cells, box);
      const auto [number, is_new] = shapes_.numbers.try_emplace(shape.get(), shapes_.list.size());
      if (is_new) shapes_.list.push_back({Tree::pattern(shape, {}), {}});
      maker_.take_step(is_new ? 2 * sizeof(Occurrences) + 3 * kEntryBytes : 0);
      NodePtr& places = pieces.places[number->second];
      places = with_place(places.get(), node.level(), box);
    }
    if (node.is_leaf()) pieces.cells = {pieces.cells.begin(), pieces.cells.begin() + pieces.open};
  }

  /// Adds the top-left cell of `box`.
  NodePtr with_place(const Node* node, int level, const Box& box) {
    if (level == kLeafLevel) {
      Plane cells = node != nullptr ? node->planes()[0] : Plane{};
      cells[*(box.top % kLeafSide).to_int64()] |= 1U << *(box.left % kLeafSide).to_int64();
      return maker_.leaf({&cells, 1});
    }
    Quadrants parts = node != nullptr ? node->quadrants() : Quadrants{};
    NodePtr& part = parts[(box.left.bit(level - 1) ? 1 : 0) + (box.top.bit(level - 1) ? 2 : 0)];
    part = with_place(part.get(), level - 1, box);
    return maker_.branch(std::move(parts));
  }

  int distance_;
  std::size_t most_open_;
  NodeMaker& maker_;
  Shapes& shapes_;
  std::unordered_map<const Node*, Pieces> pieces_;
  std::map<std::tuple<const Node*, const Node*, int, int>, Links> links_;
  std::map<std::pair<const Node*, std::vector<PieceId>>, NodePtr> extracts_;
};

/// The commonest first, and of those the largest.
std::vector<Occurrences> by_frequency(std::vector<Occurrences> found) {
  std::vector<std::tuple<BigInt, BigInt, std::size_t>> ranks;
  ranks.reserve(found.size());
  for (const auto& [shape, places] : found)
    ranks.emplace_back(-places.population(), -shape.population(), ranks.size());
  std::ranges::sort(ranks);
  std::vector<Occurrences> sorted;
  sorted.reserve(found.size());
  for (const auto& rank : ranks) sorted.push_back(std::move(found[std::get<2>(rank)]));
  return sorted;
}

}  // namespace

std::vector<Occurrences> components(const Pattern& pattern, int distance, const Context& context) {
  if (distance < 1 || distance > kLeafSide) {
    throw InputError(fmt::format("the distance within a component is from 1 to {}, not {}",
                                 kLeafSide, distance));
  }
  const Pattern one_cell = Pattern::from_cells({{Cell{0, 0}}});
  NodeMaker maker(context, "the search for components");
  Shapes shapes;
  // A component is cheapest to cut out of a low node, so the first pass gives up early. The limit
  // then rises, so that a component which needs more is found in the end.
  std::size_t most_open = 16;
  Pattern rest = pattern;
  for (int number = 0; !rest.empty(); ++number, most_open *= 4) {
    // The cells lie well within the root, so that no piece stays open there. A fraction with an odd
    // denominator moves the seams at every level.
    const Tree& tree = Tree::of(rest);
    const BigInt side = BigInt::power_of_two(tree.root->level());
    const BigInt border = side + (number > 0 ? side / (2 * number + 1) : 0);
    const Point corner{tree.origin.x - border, tree.origin.y - border};
    const NodePtr root = maker.square(rest, corner, tree.root->level() + 2);

    ComponentPass pass(distance, most_open, maker, shapes);
    for (const auto& [shape, node] : pass.pieces_of(root.get()).places) {
      Pattern& places = shapes.list[shape].places;
      const Pattern more = Tree::pattern(node, corner);
      places = places.empty() ? more : drawn_at(places, one_cell, more, context);
    }
    rest = Tree::pattern(pass.leftovers(root.get()), corner);
  }
  return by_frequency(std::move(shapes.list));
}

}  // namespace gladder::life
