#include "objects/clusters.h"

namespace gladder::life {

std::vector<Cells> clusters_of(PatternRunner& runner, const Cells& cells) {
  DisjointSets sets(cells.size());
  for_each_near_pair(runner, cells, cells, 2 * runner.reach(),
                     [&](std::size_t i, std::size_t j, Position) { sets.join(i, j); });
  const std::vector<std::size_t> labels = std::move(sets).labels();
  std::vector<std::size_t> sizes;
  for (const std::size_t label : labels) {
    if (label == sizes.size()) sizes.push_back(0);
    ++sizes[label];
  }
  std::vector<Cells> clusters(sizes.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    Cells& cluster = clusters[labels[i]];
    if (cluster.empty()) cluster.reserve(sizes[labels[i]]);
    cluster.push_back(cells[i]);
  }
  return clusters;
}

}  // namespace gladder::life
