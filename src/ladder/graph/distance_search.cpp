#include "graph/distance_search.h"

namespace gladder::ladder {

std::span<const Vertex> DistanceSearch::run(std::span<const Vertex> sources, Direction way,
                                            std::uint32_t radius) {
  for (const Vertex vertex : std::span(queue_).first(queued_)) {
    distances_[vertex] = kUnreached;
    for (const std::uint32_t clique : adjacency_.cliques_of(vertex)) crossed_[clique] = false;
  }

  std::size_t queued = 0;
  const auto reach = [&](std::span<const Vertex> vertices, std::uint32_t distance) {
    for (const Vertex vertex : vertices) {
      if (distances_[vertex] != kUnreached) continue;
      distances_[vertex] = distance;
      queue_[queued++] = vertex;
    }
  };
  reach(sources, 0);
  const Rows& rows = adjacency_.rows(way);
  for (std::size_t head = 0; head < queued && distances_[queue_[head]] < radius; ++head) {
    const Vertex vertex = queue_[head];
    const std::uint32_t next_distance = distances_[vertex] + 1;
    reach(rows[vertex], next_distance);
    for (const std::uint32_t clique : adjacency_.cliques_of(vertex)) {
      if (!crossed_[clique]) reach(adjacency_.members(clique), next_distance);
      crossed_[clique] = true;
    }
  }
  queued_ = queued;
  return std::span(queue_).first(queued);
}

}  // namespace gladder::ladder
