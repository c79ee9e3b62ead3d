#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/adjacency.h"

namespace gladder::ladder {

/// A plain breadth-first search that measures distances. It can be run again and again, and each
/// run costs only what it reaches.
class DistanceSearch {
 public:
  static constexpr std::uint32_t kUnreached = UINT32_MAX;

  explicit DistanceSearch(const Adjacency& adjacency)
      : adjacency_(adjacency),
        distances_(adjacency.size(), kUnreached),
        crossed_(adjacency.clique_count()),
        queue_(adjacency.size()) {}

  /// Makes every later run go round `vertex`. Call it before the first.
  void block(Vertex vertex) { distances_[vertex] = kBlocked; }

  /// Returns the vertices within `radius` steps of a source, the nearest first.
  std::span<const Vertex> run(std::span<const Vertex> sources, Direction way = kForward,
                              std::uint32_t radius = kUnreached);
  std::span<const Vertex> run(Vertex source, std::uint32_t radius = kUnreached) {
    return run({&source, 1}, kForward, radius);
  }

  [[nodiscard]] bool reached(Vertex vertex) const { return distances_[vertex] < kBlocked; }
  /// Meaningful only for a vertex that was reached, but greater than any distance otherwise.
  [[nodiscard]] std::uint32_t distance(Vertex vertex) const { return distances_[vertex]; }

 private:
  static constexpr std::uint32_t kBlocked = kUnreached - 1;

  const Adjacency& adjacency_;
  std::vector<std::uint32_t> distances_;
  std::vector<bool> crossed_;
  std::vector<Vertex> queue_;
  std::size_t queued_ = 0;
};

}  // namespace gladder::ladder
