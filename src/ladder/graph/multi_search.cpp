#include "graph/multi_search.h"

#include <utility>

namespace gladder::ladder {

MultiSearch::MultiSearch(const Adjacency& adjacency)
    : adjacency_(adjacency),
      states_(adjacency.size()),
      entering_clique_(adjacency.clique_count()),
      arrivals_(adjacency.size() + 1) {}

inline void MultiSearch::spread(std::span<const Vertex> vertices, Sources sources) {
  std::size_t arrived = arrived_;
  for (const Vertex vertex : vertices) {
    State& state = states_[vertex];
    const Sources fresh = sources & ~state.seen;
    arrivals_[arrived] = vertex;
    arrived += static_cast<std::size_t>(state.arriving == 0) & static_cast<std::size_t>(fresh != 0);
    state.seen |= fresh;
    state.arriving |= fresh;
  }
  arrived_ = arrived;
}

void MultiSearch::run(std::span<const Vertex> sources, std::span<const Vertex> component,
                      std::uint32_t least, const Visit& visit) {
  for (std::size_t i = 0; i < sources.size(); ++i) spread(sources.subspan(i, 1), Sources{1} << i);
  const Rows& rows = adjacency_.rows();
  for (std::uint32_t distance = 0; arrived_ > 0; ++distance) {
    frontier_.clear();
    for (const Vertex vertex : std::span(arrivals_).first(std::exchange(arrived_, 0))) {
      frontier_.push_back({vertex, std::exchange(states_[vertex].arriving, 0)});
    }
    for (const auto [vertex, wave] : frontier_) {
      if (distance >= least) visit(distance, vertex, wave);
      spread(rows[vertex], wave);
      for (const std::uint32_t clique : adjacency_.cliques_of(vertex)) {
        if (entering_clique_[clique] == 0) entered_cliques_.push_back(clique);
        entering_clique_[clique] |= wave;
      }
    }
    for (const std::uint32_t clique : entered_cliques_) {
      spread(adjacency_.members(clique), std::exchange(entering_clique_[clique], 0));
    }
    entered_cliques_.clear();
  }
  for (const Vertex vertex : component) states_[vertex].seen = 0;
}

}  // namespace gladder::ladder
