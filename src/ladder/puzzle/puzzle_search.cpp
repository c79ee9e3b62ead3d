#include "puzzle/puzzle_search.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "puzzle/difficulty.h"

namespace gladder::ladder {

PuzzleSearch::PuzzleSearch(const GraphIndex& index, const GraphPart& part,
                           std::vector<Standing> standings, Direction way, const Report& report)
    : index_(index),
      part_(part),
      standings_(std::move(standings)),
      way_(way),
      report_(report),
      routes_search_(part.adjacency()),
      whole_search_(part.adjacency()),
      is_on_a_route_(part.size()),
      routes_(part.size()),
      ways_(part.size()) {
  for (Vertex vertex = 0; vertex < part.size(); ++vertex) {
    if (is_barred(vertex)) routes_search_.block(vertex);
  }
}

std::span<const Vertex> PuzzleSearch::reach(Vertex anchor, std::uint32_t steps) {
  anchor_ = anchor;
  index_.table.read(part_.first() + anchor, anchor_letters_);
  routes_[anchor] = {anchor, 1, 0};
  return reached_ = routes_search_.run({&anchor, 1}, way_, steps).subspan(1);
}

template <class Visit>
void PuzzleSearch::for_each_parent(Vertex vertex, Visit visit) const {
  part_.adjacency().for_each_neighbour(vertex, opposite(way_), [&](Vertex before) {
    if (routes_search_.distance(before) == routes_search_.distance(vertex) - 1) visit(before);
  });
}

void PuzzleSearch::trace(std::span<const Vertex> ends) {
  // Most of the words that were reached lie on no route to these ends.
  for (const Vertex end : ends) is_on_a_route_[end] = true;
  for (const Vertex vertex : std::views::reverse(reached_)) {
    if (!is_on_a_route_[vertex]) continue;
    for_each_parent(vertex, [&](Vertex parent) { is_on_a_route_[parent] = true; });
  }
  is_on_a_route_[anchor_] = false;
  for (const Vertex vertex : reached_) {
    if (!is_on_a_route_[vertex]) continue;
    note_work();
    is_on_a_route_[vertex] = false;
    routes_[vertex] = routes_to(vertex);
  }
}

PuzzleSearch::Routes PuzzleSearch::routes_to(Vertex vertex) const {
  const auto rank = [&](Vertex parent) {
    const bool is_rare = parent != anchor_ && standings_[parent] == Standing::rare;
    return std::tuple(routes_[parent].rare_words + (is_rare ? 1 : 0),
                      -index_.table.frequency(part_.first() + parent), parent);
  };
  Routes routes{kNoWord};
  for_each_parent(vertex, [&](Vertex before) {
    routes.count =
        std::min<std::uint32_t>(routes.count + routes_[before].count, Difficulty::kMostRoutes);
    if (routes.parent == kNoWord || rank(before) < rank(routes.parent)) routes.parent = before;
  });
  routes.rare_words = std::get<0>(rank(routes.parent));
  return routes;
}

Difficulty PuzzleSearch::difficulty(Vertex end) const {
  index_.table.read(part_.first() + end, end_letters_);
  return rate(par(end), letters_apart(index_.moves, anchor_letters_, end_letters_),
              routes_[end].count, routes_[end].rare_words);
}

Ladder PuzzleSearch::solution(Vertex end) const {
  Ladder ladder = {part_.word(end)};
  for (Vertex vertex = end; vertex != anchor_;) {
    vertex = routes_[vertex].parent;
    ladder.push_back(part_.word(vertex));
  }
  if (way_ == kForward) std::ranges::reverse(ladder);
  return ladder;
}

void PuzzleSearch::keep_unbeaten(std::vector<Vertex>& ends, bool unique) {
  if (ends.empty()) return;
  // The last layer would be the largest, and is not needed: a shorter ladder ends before it.
  const auto farthest = std::ranges::max(ends, {}, [&](Vertex end) { return par(end); });
  const std::span<const Vertex> reached =
      whole_search_.run({&anchor_, 1}, way_, routes_search_.distance(farthest) - 1);
  std::erase_if(ends, [&](Vertex end) { return whole_search_.distance(end) < par(end); });
  if (!unique) return;

  ways_[anchor_] = 1;
  for (const Vertex vertex : reached.subspan(1)) {
    note_work();
    ways_[vertex] = count_ways(vertex, whole_search_.distance(vertex));
  }
  std::erase_if(ends, [&](Vertex end) { return count_ways(end, par(end)) > 1; });
}

std::uint8_t PuzzleSearch::count_ways(Vertex vertex, std::size_t steps) const {
  unsigned ways = 0;
  part_.adjacency().for_each_neighbour(vertex, opposite(way_), [&](Vertex before) {
    if (whole_search_.distance(before) == steps - 1) ways += ways_[before];
  });
  return std::min(ways, 2U);
}

void PuzzleSearch::note_work() {
  constexpr std::size_t kWordsBetweenReports = 1024;
  if (++work_ % kWordsBetweenReports == 0) report_();
}

}  // namespace gladder::ladder
