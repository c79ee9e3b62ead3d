#include "gladder/ladder/statistics.h"

#include <algorithm>
#include <map>

#include "gladder/error.h"
#include "graph/components.h"
#include "graph/distance_search.h"
#include "job.h"

namespace gladder::ladder {
namespace {

Value::List list_of_pairs(const std::vector<WordPair>& pairs) {
  Value::List list;
  for (const auto& [from, to] : pairs) list.emplace_back(Value::List{from, to});
  return list;
}

}  // namespace

void require_undirected(const Moves& moves) {
  if (moves.insert == moves.remove) return;
  throw InputError("statistics need moves that can be undone; allow both insert and delete");
}

std::vector<Component> find_components(const GraphIndex& index, const Context& context) {
  require_undirected(index.moves);
  std::vector<Component> components;
  std::vector<Component> lone_words;  // Most components are these, and they need no sorting.
  for (const GraphPart& part : index.parts) {
    report_to(context, 0);
    DistanceSearch search(part.adjacency(context));
    std::vector<bool> seen(part.size());
    for (Vertex first = 0; first < part.size(); ++first) {
      if (seen[first]) continue;
      const std::span<const Vertex> members = search.run(first);
      for (const Vertex member : members) seen[member] = true;
      const auto size = static_cast<WordId>(members.size());
      (size > 1 ? components : lone_words).push_back({&part, first, size});
    }
  }
  std::ranges::stable_sort(components, std::greater(), &Component::size);
  components.insert(components.end(), lone_words.begin(), lone_words.end());
  return components;
}

Statistics statistics(const WordGraph& graph) { return statistics_within(graph, {}); }

Statistics statistics_within(const WordGraph& graph, const Context& context) {
  const GraphIndex& index = index_of(graph);
  const std::vector<Component> components = find_components(index, context);
  Statistics result;
  result.words = index.table.size();
  result.components = components.size();
  result.largest_component = components.empty() ? 0 : components.front().size;
  for (const GraphPart& part : index.parts) {
    const Adjacency& adjacency = part.adjacency();
    for (Vertex vertex = 0; vertex < part.size(); ++vertex) {
      const std::size_t degree = adjacency.degree(vertex);
      if (degree >= result.degrees.size()) {
        result.degrees.resize(degree + 1);
        result.best_connected = part.word(vertex);
      }
      ++result.degrees[degree];
      result.edges += degree;
    }
  }
  result.edges /= 2;
  result.isolated = result.degrees.empty() ? 0 : result.degrees.front();
  return result;
}

Record fields_of(const Statistics& totals, const std::optional<Diameter>& diameter) {
  Record record{{"words", totals.words},
                {"edges", totals.edges},
                {"components", totals.components},
                {"isolated", totals.isolated},
                {"largest_component", totals.largest_component}};
  if (diameter) {
    record.add("diameter", diameter->steps)
        .add("diameter_pair_count", diameter->pair_count)
        .add("diameter_pairs", list_of_pairs(diameter->pairs));
  }
  record.add("degrees", totals.degrees).add("best_connected", totals.best_connected);
  return record;
}

Record ClosestPairs::fields() const {
  return {{"least_distance", distance},
          {"least_distance_over", more_than},
          {"closest_pair_count", pair_count},
          {"closest_pairs", list_of_pairs(pairs)},
          {"duplicates", duplicates}};
}

void for_each_component(const WordGraph& graph,
                        const std::function<void(const std::vector<std::string>&)>& visit) {
  std::map<const GraphPart*, DistanceSearch> searches;
  std::vector<Vertex> members;
  std::vector<std::string> words;
  for (const auto& [part, first, size] : find_components(index_of(graph), {})) {
    const auto reached = searches.try_emplace(part, part->adjacency()).first->second.run(first);
    members.assign(reached.begin(), reached.end());
    std::ranges::sort(members);
    words.clear();
    for (const Vertex member : members) words.push_back(part->word(member));
    visit(words);
  }
}

void for_each_edge(const WordGraph& graph,
                   const std::function<void(const std::string&, const std::string&)>& visit) {
  require_undirected(graph.moves());
  std::vector<Vertex> later;
  for (const GraphPart& part : index_of(graph).parts) {
    for (Vertex vertex = 0; vertex < part.size(); ++vertex) {
      later.clear();
      part.adjacency().for_each_neighbour(vertex, kForward, [&](Vertex next) {
        if (next > vertex) later.push_back(next);
      });
      std::ranges::sort(later);
      const std::string word = part.word(vertex);
      for (const Vertex next : later) visit(word, part.word(next));
    }
  }
}

}  // namespace gladder::ladder
