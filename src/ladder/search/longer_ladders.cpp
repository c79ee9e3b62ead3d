// Lists ladders that may be longer than the shortest: a depth-first search for each length in turn,
// which takes a step only if the goal is still near enough.
//
// A ladder is in "stage" i once it has passed i of its stops, which are the words to pass and then
// the goal. Each stop has its own table of distances.
//
// The tables do not know which words the ladder has used, so they can lead into a region with no
// way out and countless ways round. When nothing has turned up for a while, the search therefore
// asks `legs_may_fit` about the earliest step that it has not yet asked about.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gladder/error.h"
#include "gladder/ladder/solve.h"
#include "graph/distance_search.h"
#include "graph/graph_index.h"
#include "job.h"
#include "search/disjoint_legs.h"
#include "stopwatch.h"

namespace gladder::ladder {
namespace {

constexpr int kMostFruitlessSeconds = 10;

class LongerLadders {
 public:
  using Visit = std::function<bool(const Ladder&)>;

  LongerLadders(const GraphIndex& index, const GraphPart& part, const LadderSet& shortest,
                const Constraints& constraints)
      : part_(part),
        adjacency_(part.adjacency()),
        goal_word_(shortest.to()),
        goal_key_(index.table.key(shortest.to())),
        start_(part.find(index.table.key(shortest.from()))),
        goal_(part.find(goal_key_).value_or(part.size())),
        taken_(part.size() + 1),
        before_goal_(part.size()),
        ladder_{shortest.from()} {
    const auto find = [&](const std::string& word) { return part.find(index.table.key(word)); };
    for (const std::string& word : constraints.via) add_stop(*find(word));
    add_stop(goal_);
    const std::string start_key = index.table.key(shortest.from());
    first_steps_ = part.probe(start_key, kForward);
    last_steps_ = part.probe(goal_key_, kBackward);
    if (goal_ == part.size()) {
      for (const Vertex vertex : last_steps_) before_goal_[vertex] = true;
      if (index.are_neighbours(start_key, goal_key_)) {
        first_steps_.push_back(goal_);
      }
    }

    if (start_) taken_[*start_] = true;
    for (const std::string& word : constraints.avoid) {
      if (const std::optional<Vertex> vertex = find(word)) taken_[*vertex] = true;
    }
    measure_distances();
  }

  /// Visits the ladders of exactly `steps` steps. Returns false if there is no point in going on.
  bool list(std::size_t steps, const Visit& visit, const Report& report) {
    constexpr std::size_t kStepsBetweenReports = 1 << 14;
    bool longer_may_exist = false;
    std::vector<Rung> path = {{kNoWord, 0, in_order(first_steps_)}};
    // Asking costs some searches of the whole graph, so it waits for as much work to be wasted.
    const std::size_t steps_between_questions =
        kStepsBetweenReports + 8 * std::size_t{part_.size()};
    std::size_t next_question = steps_between_questions;
    for (std::size_t tick = 0; !path.empty(); ++tick) {
      if (tick % kStepsBetweenReports == 0) report();
      if (tick == next_question) {
        next_question += steps_between_questions;
        if (!std::exchange(has_asked_, true) && !may_finish(path, 0, SIZE_MAX, report))
          return false;
        longer_may_exist |= abandon_dead_end(path, steps, report);
      }
      Rung& rung = path.back();
      if (rung.untried.empty()) {
        if (path.size() > 1) leave(rung.vertex);
        path.pop_back();
        continue;
      }
      const Vertex next = rung.untried.back();
      rung.untried.pop_back();
      const std::optional<std::size_t> left = steps_left(next, rung.stage);
      if (!left) continue;
      if (path.size() + *left > steps) {
        longer_may_exist = true;
        continue;
      }
      const std::size_t stage = rung.stage + (next == stops_[rung.stage].vertex ? 1 : 0);
      taken_[next] = true;
      ladder_.push_back(word(next));
      if (stage < stops_.size()) {
        path.push_back({next, stage, choices_after(next)});
        continue;
      }
      if (path.size() == steps) {
        if (!visit(ladder_)) return false;
        next_question = tick + steps_between_questions;
      }
      leave(next);
    }
    return longer_may_exist;
  }

 private:
  struct Stop {
    Vertex vertex;
    DistanceSearch
        near;  // Distances to the stop or, if it is unlisted, to the words just before it.
    std::size_t steps_after = 0;  // From the stop to the goal.
  };
  struct Rung {
    Vertex vertex;
    std::size_t stage;
    std::vector<Vertex> untried;  // The next one is at the back.
    bool may_finish = false;      // Whether `legs_may_fit` has said so.
  };

  /// Whether the ladder up to `path[depth]` may go on to the goal within `steps` in all.
  [[nodiscard]] bool may_finish(std::span<const Rung> path, std::size_t depth, std::size_t steps,
                                const Report& report) const {
    std::vector<bool> taken = taken_;
    for (const Rung& later : path.subspan(depth + 1)) taken[later.vertex] = false;
    std::vector<Leg> legs;
    std::vector<Vertex> firsts = depth == 0 ? first_steps_ : choices_after(path[depth].vertex);
    for (const Stop& stop : std::span(stops_).subspan(path[depth].stage)) {
      if (taken[stop.vertex]) return false;
      taken[stop.vertex] = true;
      Leg& leg =
          legs.emplace_back(Leg{std::ranges::count(firsts, stop.vertex) > 0, firsts, last_steps_});
      std::erase(leg.firsts, part_.size());  // An unlisted goal is no vertex.
      if (stop.vertex == goal_) continue;
      leg.lasts = part_.probe(key(stop.vertex), kBackward);
      firsts = choices_after(stop.vertex);
    }
    return legs_may_fit(adjacency_, legs, taken, steps - depth, report);
  }

  /// Tests the first rung that is not yet known to lead to the goal. If it cannot, nothing more is
  /// tried from there on. Returns true if it was given up but might do with more steps.
  bool abandon_dead_end(std::span<Rung> path, std::size_t steps, const Report& report) const {
    const auto rung = std::ranges::find(path, false, &Rung::may_finish);
    if (rung == path.end()) return false;
    const std::size_t depth = rung - path.begin();
    rung->may_finish = may_finish(path, depth, steps, report);
    if (rung->may_finish) return false;
    for (Rung& dead : path.subspan(depth)) dead.untried.clear();
    return may_finish(path, depth, SIZE_MAX, report);
  }

  void add_stop(Vertex vertex) {
    const std::optional<Vertex> last = stops_.empty() ? start_ : stops_.back().vertex;
    if (vertex != last) stops_.push_back({vertex, DistanceSearch(adjacency_)});
  }

  void measure_distances() {
    for (std::size_t stage = stops_.size(); stage-- > 0;) {
      Stop& stop = stops_[stage];
      // No word repeats, so a leg can use no stop but the one that it ends on.
      for (const Stop& other : stops_) {
        if (other.vertex != stop.vertex && is_listed(other.vertex)) stop.near.block(other.vertex);
      }
      for (Vertex vertex = 0; vertex < part_.size(); ++vertex) {
        if (taken_[vertex]) stop.near.block(vertex);
      }
      stop.near.run(is_listed(stop.vertex) ? std::span(&stop.vertex, 1) : std::span(last_steps_),
                    kBackward);
      if (stage + 1 == stops_.size()) continue;
      stop.steps_after = part_.size() + 1;
      for (const Vertex next : choices_after(stop.vertex)) {
        const std::optional<std::size_t> left = steps_left(next, stage + 1);
        if (left) stop.steps_after = std::min(stop.steps_after, *left + 1);
      }
    }
  }

  /// A lower bound on the steps from `vertex` to the goal. Nullopt if it cannot be stepped on.
  [[nodiscard]] std::optional<std::size_t> steps_left(Vertex vertex, std::size_t stage) const {
    const Stop& stop = stops_[stage];
    if (taken_[vertex] || stop.steps_after > part_.size()) return std::nullopt;
    if (vertex == stop.vertex) return stop.steps_after;
    if (!is_listed(vertex) || !stop.near.reached(vertex)) return std::nullopt;
    return stop.near.distance(vertex) + (is_listed(stop.vertex) ? 0 : 1) + stop.steps_after;
  }

  [[nodiscard]] std::vector<Vertex> choices_after(Vertex vertex) const {
    std::vector<Vertex> choices;
    adjacency_.for_each_neighbour(vertex, kForward, [&](Vertex next) { choices.push_back(next); });
    if (before_goal_[vertex]) choices.push_back(goal_);
    return in_order(std::move(choices));
  }

  [[nodiscard]] std::vector<Vertex> in_order(std::vector<Vertex> choices) const {
    if (part_.is_alphabetical() && is_listed(goal_)) {
      std::ranges::sort(choices, std::greater());
    } else {
      std::ranges::sort(choices, std::greater(), [&](Vertex vertex) { return key(vertex); });
    }
    return choices;
  }

  void leave(Vertex vertex) {
    taken_[vertex] = false;
    ladder_.pop_back();
  }

  [[nodiscard]] bool is_listed(Vertex vertex) const { return vertex < part_.size(); }
  [[nodiscard]] std::string word(Vertex vertex) const {
    return is_listed(vertex) ? part_.word(vertex) : goal_word_;
  }
  [[nodiscard]] std::string key(Vertex vertex) const {
    return is_listed(vertex) ? part_.key(vertex) : goal_key_;
  }

  const GraphPart& part_;
  const Adjacency& adjacency_;
  std::string goal_word_;
  std::string goal_key_;
  std::optional<Vertex> start_;
  Vertex goal_;  // One past the last vertex, if the goal is unlisted.
  std::vector<Stop> stops_;
  std::vector<Vertex> first_steps_;
  std::vector<Vertex> last_steps_;
  std::vector<bool> taken_;
  std::vector<bool> before_goal_;
  Ladder ladder_;
  bool has_asked_ = false;  // Whether any length at all may do.
};

/// Visits the ladders that have from `fewest` to `most` more steps than `shortest`.
void visit_longer(const WordGraph& graph, const LadderSet& shortest, std::size_t fewest,
                  std::size_t most, const Constraints& constraints,
                  const LongerLadders::Visit& visit, const Context& context) {
  const GraphIndex& index = index_of(graph);
  const GraphPart* part = index.part_of(index.table.key(shortest.from()));
  if (part == nullptr || shortest.from() == shortest.to()) {
    // There is no word to go round by, or going round would repeat the first.
    if (fewest == 0 && (part == nullptr || shortest.steps() == 0)) visit(shortest.at(0));
    return;
  }
  if (fewest > part->size()) return;

  LongerLadders search(index, *part, shortest, constraints);
  Stopwatch fruitless;
  bool has_found = false;
  const LongerLadders::Visit note_and_visit = [&](const Ladder& ladder) {
    has_found = true;
    return visit(ladder);
  };
  for (std::size_t extra = fewest; extra <= most; ++extra) {
    const auto report = [&] {
      report_to(context,
                static_cast<double>(extra - fewest) / (static_cast<double>(most - fewest) + 1));
      if (std::exchange(has_found, false)) fruitless = {};
      if (fruitless.seconds() < kMostFruitlessSeconds) return;
      throw LimitError(fmt::format(
          "the search for a ladder of {} steps stopped at the limit of {} seconds without a find; "
          "allow fewer extra steps, or pass through fewer words",
          *shortest.steps() + extra, kMostFruitlessSeconds));
    };
    if (!search.list(*shortest.steps() + extra, note_and_visit, report)) return;
  }
}

std::optional<BigInt> count_longer(const WordGraph& graph, const LadderSet& shortest,
                                   std::size_t fewest, std::size_t most,
                                   const Constraints& constraints, const Context& context) {
  constexpr std::int64_t kMostListed = 10'000'000;  // Some seconds of work.
  // A shortest ladder repeats no word, unless it has legs. So without them it is one of these.
  if (constraints.via.empty() && fewest == 0) {
    if (most == 0) return shortest.count();
    if (shortest.count() > kMostListed) return std::nullopt;
  }
  std::int64_t total = 0;
  const auto tally = [&](const Ladder&) { return ++total <= kMostListed; };
  visit_longer(graph, shortest, fewest, most, constraints, tally, context);
  return total <= kMostListed ? std::optional<BigInt>(total) : std::nullopt;
}

}  // namespace

void for_each_ladder(const WordGraph& graph, std::string_view from, std::string_view to,
                     std::size_t extra_steps, const std::function<bool(const Ladder&)>& visit,
                     const Constraints& constraints, const Progress& progress) {
  for_each_ladder_within(graph, from, to, extra_steps, constraints, visit, {.progress = progress});
}

void for_each_ladder_within(const WordGraph& graph, std::string_view from, std::string_view to,
                            std::size_t extra_steps, const Constraints& constraints,
                            const std::function<bool(const Ladder&)>& visit,
                            const Context& context) {
  const LadderSet shortest = solve_within(graph, from, to, constraints, context);
  if (!shortest.empty()) visit_longer(graph, shortest, 0, extra_steps, constraints, visit, context);
}

void for_each_ladder_of_steps(const WordGraph& graph, std::string_view from, std::string_view to,
                              std::size_t steps, const Constraints& constraints,
                              const std::function<bool(const Ladder&)>& visit,
                              const Context& context) {
  const LadderSet shortest = solve_within(graph, from, to, constraints, context);
  if (shortest.empty() || steps < *shortest.steps()) return;
  const std::size_t extra = steps - *shortest.steps();
  visit_longer(graph, shortest, extra, extra, constraints, visit, context);
}

std::optional<BigInt> count_ladders(const WordGraph& graph, std::string_view from,
                                    std::string_view to, std::size_t extra_steps,
                                    const Constraints& constraints, const Context& context) {
  const LadderSet shortest = solve_within(graph, from, to, constraints, context);
  if (shortest.empty()) return 0;
  return count_longer(graph, shortest, 0, extra_steps, constraints, context);
}

std::optional<BigInt> count_ladders_of_steps(const WordGraph& graph, std::string_view from,
                                             std::string_view to, std::size_t steps,
                                             const Constraints& constraints,
                                             const Context& context) {
  const LadderSet shortest = solve_within(graph, from, to, constraints, context);
  if (shortest.empty() || steps < *shortest.steps()) return 0;
  const std::size_t extra = steps - *shortest.steps();
  return count_longer(graph, shortest, extra, extra, constraints, context);
}

}  // namespace gladder::ladder
