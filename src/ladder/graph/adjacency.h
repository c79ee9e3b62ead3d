#pragma once

// Who is next to whom, in compressed rows of 32-bit ids.
//
// Words that differ only at one position form a clique, and so do anagrams. A small clique is
// spelled out as edges. A large one (Chinese words with the same first character, DNA with the same
// letters) would take quadratic space, so it is stored once, and a search crosses it only once.

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace gladder::ladder {

/// A word's number within one part of a graph.
using Vertex = std::uint32_t;

struct Link {
  std::uint32_t from;
  std::uint32_t to;
};

/// Links grouped by where they start.
class Rows {
 public:
  /// So many entries may be read from the start of any row, however short it is.
  static constexpr std::size_t kReadable = 16;

  Rows() = default;
  /// Takes `both_ways` in both directions, and `one_way` as it is or, if `reversed`, backwards.
  Rows(std::size_t count, const std::deque<Link>& both_ways, const std::deque<Link>& one_way,
       bool reversed);

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::uint32_t row) const {
    return {entries_.data() + starts_[row], entries_.data() + starts_[row + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_ = {0};
  std::vector<std::uint32_t> entries_;
};

/// Links as the moves find them. No pair may be added twice.
struct LinkList {
  static constexpr std::size_t kMaxSmallClique = 32;

  void add_clique(std::span<const Vertex> clique);
  [[nodiscard]] double bytes() const {
    return static_cast<double>(sizeof(Link) *
                               (both_ways.size() + one_way.size() + memberships.size()));
  }

  std::deque<Link> both_ways;
  std::deque<Link> one_way;
  std::deque<Link> memberships;  // From a large clique to each of its members.
  std::uint32_t large_cliques = 0;
};

enum Direction : std::uint8_t { kForward = 0, kBackward = 1 };

[[nodiscard]] inline Direction opposite(Direction way) {
  return way == kForward ? kBackward : kForward;
}

class Adjacency {
 public:
  Adjacency(std::size_t vertices, const LinkList& links);
  /// The memory that one made from these takes.
  [[nodiscard]] static double bytes_for(std::size_t vertices, const LinkList& links);

  [[nodiscard]] std::size_t size() const { return forward_.size(); }
  /// The edges that are spelled out.
  [[nodiscard]] const Rows& rows(Direction way = kForward) const {
    return way == kBackward && directed_ ? backward_ : forward_;
  }

  [[nodiscard]] std::size_t clique_count() const { return members_.size(); }
  [[nodiscard]] std::span<const std::uint32_t> cliques_of(Vertex vertex) const {
    return clique_count() == 0 ? std::span<const std::uint32_t>() : cliques_[vertex];
  }
  [[nodiscard]] std::span<const Vertex> members(std::uint32_t clique) const {
    return members_[clique];
  }

  [[nodiscard]] std::size_t degree(Vertex vertex, Direction way = kForward) const;

  template <class Visit>
  void for_each_neighbour(Vertex vertex, Direction way, Visit visit) const {
    for (const Vertex next : rows(way)[vertex]) visit(next);
    for (const std::uint32_t clique : cliques_of(vertex)) {
      for (const Vertex next : members(clique)) {
        if (next != vertex) visit(next);
      }
    }
  }

 private:
  bool directed_;
  Rows forward_;
  Rows backward_;
  Rows members_;
  Rows cliques_;
};

}  // namespace gladder::ladder
