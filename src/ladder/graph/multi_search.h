#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "graph/adjacency.h"

namespace gladder::ladder {

/// Up to 64 breadth-first searches at once. Each vertex has a bit for each source, so one pass over
/// an edge carries all the searches that reach it at the same distance.
class MultiSearch {
 public:
  static constexpr std::size_t kSources = 64;
  using Sources = std::uint64_t;
  using Visit = std::function<void(std::uint32_t distance, Vertex vertex, Sources sources)>;

  explicit MultiSearch(const Adjacency& adjacency);

  /// Tells `visit` which sources are how far from each vertex, for distances from `least` up.
  /// `component` is all the vertices that the sources can reach.
  void run(std::span<const Vertex> sources, std::span<const Vertex> component, std::uint32_t least,
           const Visit& visit);

 private:
  struct State {
    Sources seen = 0;
    Sources arriving = 0;
  };
  struct Wave {
    std::uint32_t place;
    Sources sources;
  };

  void spread(std::span<const Vertex> vertices, Sources sources);

  const Adjacency& adjacency_;
  std::vector<State> states_;
  std::vector<Sources> entering_clique_;
  std::vector<std::uint32_t> entered_cliques_;
  std::vector<Wave> frontier_;
  std::vector<Vertex> arrivals_;
  std::size_t arrived_ = 0;
};

}  // namespace gladder::ladder
