#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "graph/adjacency.h"

namespace gladder::ladder {

/// Finds the vertices of all shortest paths between two sets of vertices.
/// It keeps its memory between searches, so that one allocates nothing. After an exception
/// it must be thrown away.
class TwoWaySearch {
 public:
  /// Returns false if no path avoids `blocked`. Otherwise the layers are ready.
  bool run(const Adjacency& adjacency, std::span<const Vertex> sources,
           std::span<const Vertex> targets, std::span<const Vertex> blocked);

  [[nodiscard]] std::size_t kept_count() const { return kept_.size(); }
  [[nodiscard]] std::size_t layer_count() const { return layers_.size(); }
  /// The vertices that some shortest path reaches after `steps` steps, in any order.
  [[nodiscard]] std::span<Vertex> layer(std::size_t steps) {
    return std::span(kept_).subspan(layers_[steps].start, layers_[steps].size);
  }

  /// Calls `visit(i, j)` for each edge from `from[i]` to `to[j]`, with i rising.
  template <class Visit>
  void for_each_edge(std::span<const Vertex> from, std::span<const Vertex> to, Visit visit) {
    for (std::uint32_t j = 0; j < to.size(); ++j) {
      marks_[to[j]] = kKept;
      positions_[to[j]] = j;
    }
    for (std::uint32_t i = 0; i < from.size(); ++i) {
      adjacency_->for_each_neighbour(from[i], kForward, [&](Vertex next) {
        if (marks_[next] == kKept) visit(i, positions_[next]);
      });
    }
    for (const Vertex vertex : to) marks_[vertex] = kUnseen;
  }

 private:
  enum Mark : std::uint8_t { kUnseen = 0, kFromStart = 1, kFromGoal = 2, kBlocked = 4, kKept = 8 };

  /// The search from one end: all that it has seen, level by level.
  struct Side {
    Direction way;
    Mark mark;
    std::unique_ptr<Vertex[]> queue = {};
    std::vector<std::size_t> level_starts = {};  // And the end of the last level.

    [[nodiscard]] std::size_t depth() const { return level_starts.size() - 2; }
    [[nodiscard]] std::span<const Vertex> level(std::size_t depth) const {
      return {queue.get() + level_starts[depth], queue.get() + level_starts[depth + 1]};
    }
    [[nodiscard]] std::span<const Vertex> frontier() const { return level(depth()); }
  };
  struct Range {
    std::size_t start;
    std::size_t size;
  };

  template <class Consume>
  void gather(std::span<const Vertex> vertices, Direction way, Consume consume);
  void offer(Side& side, std::span<const Vertex> vertices);
  void keep_marked(std::span<const Vertex> vertices, Mark mark);
  void trace_back(Side& side, Range middle);
  void unmark(std::span<const Vertex> vertices);

  const Adjacency* adjacency_ = nullptr;
  std::array<Side, 2> sides_ = {Side{kForward, kFromStart}, Side{kBackward, kFromGoal}};
  std::vector<Mark> marks_;
  std::unique_ptr<std::uint32_t[]> positions_;
  std::vector<Vertex> gathered_;
  std::vector<std::uint32_t> cliques_;
  std::vector<Vertex> kept_;
  std::vector<Vertex> traced_;
  std::vector<Range> layers_;
};

}  // namespace gladder::ladder
