// A leg needs a word if going round it takes more steps than can be spared. No other leg may then
// use that word, which can lengthen them, and make them need words in turn. This repeats until the
// legs are too long, or no more words are needed. So a word with one neighbour, which a ladder
// could enter but not leave, is ruled out by a few searches.

#include "search/disjoint_legs.h"

#include <algorithm>
#include <map>
#include <optional>

#include "graph/distance_search.h"

namespace gladder::ladder {
namespace {

/// The words between the ends on a shortest way along `leg` that `search` allows, if there is one.
std::optional<std::vector<Vertex>> inner_words(const Adjacency& adjacency, const Leg& leg,
                                               DistanceSearch search) {
  std::vector<Vertex> words;
  if (leg.is_one_step) return words;
  search.run(leg.lasts, kBackward);
  const auto distance = [&](Vertex vertex) { return search.distance(vertex); };
  const auto first = std::ranges::min_element(leg.firsts, {}, distance);
  if (first == leg.firsts.end() || !search.reached(*first)) return std::nullopt;
  for (words.push_back(*first); distance(words.back()) > 0;) {
    Vertex nearest = words.back();
    adjacency.for_each_neighbour(nearest, kForward, [&](Vertex next) {
      if (distance(next) < distance(nearest)) nearest = next;
    });
    words.push_back(nearest);
  }
  return words;
}

}  // namespace

bool legs_may_fit(const Adjacency& adjacency, std::span<const Leg> legs,
                  const std::vector<bool>& taken, std::size_t most_steps, const Report& report) {
  DistanceSearch untaken(adjacency);
  for (Vertex vertex = 0; vertex < adjacency.size(); ++vertex) {
    if (taken[vertex]) untaken.block(vertex);
  }
  std::map<Vertex, std::size_t> needed_by;
  const auto shortest = [&](std::size_t leg, std::optional<Vertex> without) {
    report();
    DistanceSearch search = untaken;
    if (without) search.block(*without);
    for (const auto& [word, owner] : needed_by) {
      if (owner != leg) search.block(word);
    }
    return inner_words(adjacency, legs[leg], std::move(search));
  };

  while (true) {
    std::vector<std::vector<Vertex>> ways;
    std::size_t steps = 0;
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      std::optional<std::vector<Vertex>> way = shortest(leg, std::nullopt);
      if (!way) return false;
      steps += ways.emplace_back(std::move(*way)).size() + 1;
    }
    if (steps > most_steps) return false;
    if (legs.size() == 1) return true;

    const std::size_t known = needed_by.size();
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
      for (const Vertex word : ways[leg]) {
        if (needed_by.contains(word)) continue;
        const auto detour = shortest(leg, word);
        if (!detour || steps - ways[leg].size() + detour->size() > most_steps)
          needed_by[word] = leg;
      }
    }
    if (needed_by.size() == known) return true;
  }
}

}  // namespace gladder::ladder
