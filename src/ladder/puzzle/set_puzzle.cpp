// Tries the first words in a seeded random order. One search from each finds all its goals: the
// words exactly par steps away in the whole list that a ladder of common words also reaches in par.
//
// A search that runs out short of par also rules out the words near its start. That spares most of
// the searches in a list that has no such puzzle, and does not change which puzzle a seed gives.
//
// Nor may a longer block list change it. So a goal is drawn as if there were only the fixed list,
// and is drawn again if each way to it has another offensive word.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "gladder/error.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/solve.h"
#include "graph/distance_search.h"
#include "graph/graph_index.h"
#include "job.h"
#include "lexicon/offensive_words.h"
#include "puzzle/setting.h"
#include "random.h"
#include "stopwatch.h"

namespace gladder::ladder {
namespace {

class PuzzleSetter {
 public:
  PuzzleSetter(const GraphIndex& index, const GraphPart& part, const PuzzleOptions& options,
               float least_frequency)
      : table_(index.table),
        part_(part),
        options_(options),
        least_frequency_(least_frequency),
        search_(part.adjacency()),
        common_search_(part.adjacency()),
        is_undirected_(index.moves.insert == index.moves.remove),
        ruled_out_(part.size()),
        ways_(part.size()),
        is_drawable_(part.size()),
        parents_(part.size()) {
    for (Vertex vertex = 0; vertex < part.size(); ++vertex) {
      if (frequency(vertex) < least_frequency) common_search_.block(vertex);
    }
  }

  std::optional<Ladder> set_from(Vertex start, Random& random, const Report& report) {
    if (ruled_out_[start] || !is_common(start)) return std::nullopt;
    const Offence listed = offence(start);
    if (listed == Offence::fixed) return std::nullopt;
    if (least_frequency_ > 0 && reach_par(common_search_, start).empty()) return std::nullopt;
    const std::span<const Vertex> reached = reach_par(search_, start);
    if (reached.empty()) return std::nullopt;
    ways_[start] = 1;
    is_drawable_[start] = true;
    parents_[start] = listed == Offence::added ? kNoWord : start;
    std::vector<Vertex> goals;
    for (std::size_t traced = 0; const Vertex vertex : reached.subspan(1)) {
      if (++traced % 1024 == 0) report();
      trace(vertex);
      if (search_.distance(vertex) == options_.par && is_drawable_[vertex] &&
          (!options_.unique || ways_[vertex] == 1)) {
        goals.push_back(vertex);
      }
    }
    if (goals.empty()) return std::nullopt;

    std::ranges::sort(goals);
    Vertex vertex = goals[random.index_below(goals.size())];
    if (parents_[vertex] == kNoWord) {
      std::erase_if(goals, [&](Vertex goal) { return parents_[goal] == kNoWord; });
      if (goals.empty()) return std::nullopt;
      vertex = goals[random.index_below(goals.size())];
    }
    Ladder ladder(options_.par + 1);
    for (auto word = ladder.rbegin(); word != ladder.rend(); ++word, vertex = parents_[vertex]) {
      *word = part_.word(vertex);
    }
    return ladder;
  }

 private:
  [[nodiscard]] bool is_common(Vertex vertex) const {
    return frequency(vertex) >= least_frequency_;
  }

  [[nodiscard]] Offence offence(Vertex vertex) const {
    const std::string key = part_.key(vertex);
    const Offence offence = offence_of(key);
    return offence == Offence::added && !is_offensive_in(table_, key) ? Offence::none : offence;
  }

  /// The words within par of `start`, or none if no word is as far as that.
  std::span<const Vertex> reach_par(DistanceSearch& search, Vertex start) {
    const std::span<const Vertex> reached = search.run(start, options_.par);
    const std::size_t farthest = search.distance(reached.back());
    if (farthest == options_.par) return reached;
    // By way of `start`, a word at distance d is within d + `farthest` of every other.
    for (const Vertex vertex : reached) {
      if (!is_undirected_ || search.distance(vertex) + farthest >= options_.par) break;
      ruled_out_[vertex] = true;
    }
    return {};
  }

  [[nodiscard]] float frequency(Vertex vertex) const {
    return table_.frequency(part_.first() + vertex);
  }

  /// Counts the shortest ladders to `vertex`, up to two, and picks its commonest usable parent.
  void trace(Vertex vertex) {
    Vertex parent = kNoWord;
    unsigned ways = 0;
    bool follows_drawable = false;
    part_.adjacency().for_each_neighbour(vertex, kBackward, [&](Vertex before) {
      if (search_.distance(before) != search_.distance(vertex) - 1) return;
      ways += ways_[before];
      follows_drawable |= is_drawable_[before];
      if (parents_[before] == kNoWord) return;
      if (parent == kNoWord ||
          std::pair(-frequency(before), before) < std::pair(-frequency(parent), parent)) {
        parent = before;
      }
    });
    ways_[vertex] = std::min(ways, 2U);
    is_drawable_[vertex] = false;
    parents_[vertex] = kNoWord;
    if (!follows_drawable || !is_common(vertex)) return;
    const Offence listed = offence(vertex);
    is_drawable_[vertex] = listed != Offence::fixed;
    if (is_drawable_[vertex] && listed != Offence::added) parents_[vertex] = parent;
  }

  const WordTable& table_;
  const GraphPart& part_;
  const PuzzleOptions& options_;
  float least_frequency_;
  DistanceSearch search_;
  DistanceSearch common_search_;  // Through common words alone.
  bool is_undirected_;
  std::vector<bool> ruled_out_;
  std::vector<std::uint8_t> ways_;
  std::vector<bool> is_drawable_;
  std::vector<Vertex> parents_;  // `kNoWord` if no shortest ladder of usable words leads here.
};

}  // namespace

std::optional<Ladder> make_puzzle(const WordGraph& graph, const PuzzleOptions& options,
                                  const Progress& progress) {
  const std::optional<Puzzle> puzzle = set_puzzle(graph, options, {.progress = progress});
  return puzzle ? std::optional(puzzle->solution) : std::nullopt;
}

std::optional<Puzzle> set_puzzle(const WordGraph& graph, const PuzzleOptions& options,
                                 const Context& context) {
  if (options.par == 0) throw InputError("a puzzle needs a par of 1 or more");
  const GraphIndex& index = index_of(graph);
  const WordGroup* group = index.table.group_with_length(options.length);
  if (group == nullptr || options.par >= index.table.size()) return std::nullopt;
  const Stopwatch stopwatch;
  const GraphPart& part = *index.part_for(options.length);
  std::ignore = part.adjacency(context);
  constexpr double kBytesForEachWord = 26;  // In the searches, and the order of first words.
  Reservation memory(context.memory);
  memory.resize(kBytesForEachWord * part.size(), "the search for a puzzle");

  const std::vector<float> thresholds = thresholds_of_common(*group, options.rare_words);
  Random random(options.seed);
  const auto attempts = static_cast<double>(thresholds.size() * group->count);
  std::size_t attempt = 0;
  const Report report = [&] {
    report_to(context, static_cast<double>(attempt) / attempts);
    if (stopwatch.seconds() < kMostPuzzleSeconds) return;
    throw LimitError(
        fmt::format("the search for a puzzle of {} letters with par {} stopped at the limit of {} "
                    "seconds; try a lower par, or another length",
                    options.length, options.par, kMostPuzzleSeconds));
  };
  for (const float least_frequency : thresholds) {
    PuzzleSetter setter(index, part, options, least_frequency);
    std::vector<Vertex> starts(group->count);
    std::iota(starts.begin(), starts.end(), group->first - part.first());
    for (; !starts.empty(); starts.pop_back()) {
      report();
      ++attempt;
      std::swap(starts.back(), starts[random.index_below(starts.size())]);
      if (const std::optional<Ladder> found = setter.set_from(starts.back(), random, report)) {
        return Puzzle{*found, solve(graph, found->front(), found->back()).count(), options.seed};
      }
    }
  }
  return std::nullopt;
}

}  // namespace gladder::ladder
