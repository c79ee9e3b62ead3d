#include <algorithm>
#include <utility>

#include "graph/distance_search.h"
#include "graph/graph_index.h"
#include "job.h"

namespace gladder::ladder {

std::vector<Neighbour> words_near(const WordGraph& graph, std::string_view word, std::size_t steps,
                                  const Context& context) {
  const GraphIndex& index = index_of(graph);
  const std::string key = index.table.key(word);
  const GraphPart* const part = index.part_of(key);
  if (part == nullptr || steps == 0) return {};

  std::vector<std::pair<std::uint32_t, Vertex>> found;
  const std::vector<Vertex> next = part->probe(key, kForward);
  Reservation memory(context.memory);
  if (steps == 1) {  // That needs no index.
    for (const Vertex vertex : next) found.emplace_back(1, vertex);
  } else {
    constexpr double kBytesForEachWord = 64;  // In the search, and in the answer.
    const Adjacency& adjacency = part->adjacency(context);
    memory.resize(kBytesForEachWord * part->size(), "the search for neighbours");
    DistanceSearch search(adjacency);
    if (const std::optional<Vertex> own = part->find(key)) search.block(*own);
    const auto radius = static_cast<std::uint32_t>(std::min<std::size_t>(steps - 1, part->size()));
    for (const Vertex vertex : search.run(next, kForward, radius)) {
      found.emplace_back(search.distance(vertex) + 1, vertex);
    }
    std::ranges::sort(found);
  }

  std::vector<Neighbour> words;
  words.reserve(found.size());
  for (const auto& [distance, vertex] : found) {
    if (words.size() % (1 << 16) == 0) report_to(context, 0);
    words.push_back({part->word(vertex), distance});
  }
  return words;
}

}  // namespace gladder::ladder
