// Here an island is a set of cells joined, in space or from one generation to the next, as
// neighbours. Islands that share no dead neighbour are separate objects. Those that do may need
// each other, as two tables do, or not, as the blocks of a bi-block. That is settled by trying
// subsets of them alone, the smallest first.

#include "objects/splitter.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "objects/clusters.h"
#include "objects/naming.h"

namespace gladder::life {
namespace {

/// Trying every subset of more islands than this takes too long, so only small ones are tried.
constexpr std::size_t kMostIslandsTriedInFull = 12;
constexpr std::size_t kLargestSubsetOfMany = 2;

Cycle without_cells(const Cycle& cycle) {
  return {std::vector<Cells>(cycle.phases.size()), cycle.motion, cycle.starts_odd};
}

/// The cells of a cycle, numbered through all its phases, in sets that can be joined.
class JoinedCells {
 public:
  JoinedCells(PatternRunner& runner, const Cycle& cycle) : runner_(runner), cycle_(cycle) {
    for (const Cells& phase : cycle.phases) starts_.push_back(starts_.back() + phase.size());
    sets_ = DisjointSets(starts_.back());
  }

  /// Joins each cell to those `delay` generations later that are within `reach` and `is_near`.
  template <class IsNear>
  void join(std::size_t delay, std::int64_t reach, IsNear is_near) {
    const std::vector<Cells>& phases = cycle_.phases;
    const Cells next_lap =
        delay == 0 ? Cells() : moved(phases[0], cycle_.motion.dx, cycle_.motion.dy);
    for (std::size_t time = 0; time < phases.size(); ++time) {
      const std::size_t later = (time + delay) % phases.size();
      for_each_near_pair(runner_, phases[time], later == time + delay ? phases[later] : next_lap,
                         reach, [&](std::size_t i, std::size_t j, Position offset) {
                           if (is_near(offset)) sets_.join(starts_[time] + i, starts_[later] + j);
                         });
    }
  }

  /// Each set, by the number of one of its cells.
  std::map<std::size_t, Cycle> sets() {
    std::map<std::size_t, Cycle> sets;
    std::size_t number = 0;
    for (std::size_t time = 0; time < cycle_.phases.size(); ++time) {
      runner_.check_in();
      for (const LiveCell& cell : cycle_.phases[time]) {
        const auto [set, is_new] = sets.try_emplace(leader(number++));
        if (is_new) set->second = without_cells(cycle_);
        set->second.phases[time].push_back(cell);
      }
    }
    return sets;
  }

  std::size_t leader(std::size_t number) { return sets_.leader(number); }

 private:
  PatternRunner& runner_;
  const Cycle& cycle_;
  std::vector<std::size_t> starts_ = {0};
  DisjointSets sets_{0};
};

/// The cells of the islands whose entry in `chosen` is `wanted`.
Cells union_at(const std::vector<Cycle>& islands, const std::vector<char>& chosen, char wanted,
               std::size_t time) {
  Cells phase;
  for (std::size_t i = 0; i < islands.size(); ++i) {
    if (chosen[i] == wanted)
      phase.insert(phase.end(), islands[i].phases[time].begin(), islands[i].phases[time].end());
  }
  sort_in_reading_order(phase);
  return phase;
}

Cycle union_of(const std::vector<Cycle>& islands, const std::vector<char>& chosen) {
  Cycle all = without_cells(islands[0]);
  for (std::size_t time = 0; time < all.phases.size(); ++time)
    all.phases[time] = union_at(islands, chosen, 1, time);
  return all;
}

/// Which places of the 3×3 square are neighbours. On a hexagonal grid, two corners are not.
std::array<bool, 9> neighbours_in(const BitRule& rule) {
  std::array<bool, 9> is_neighbour{};
  is_neighbour[4] = true;
  for (const CellRule& step : rule.steps) {
    for (int place = 0; place < 9; ++place) {
      for (unsigned square = 0; square < 512 && !is_neighbour[place]; ++square) {
        if (step.lives[square] != step.lives[square ^ (1U << place)])
          is_neighbour[place] = is_neighbour[8 - place] = true;
      }
    }
  }
  return is_neighbour;
}

/// Most subsets fail early, so their phases are put together one at a time.
bool runs_alone(PatternRunner& runner, const std::vector<Cycle>& islands,
                const std::vector<char>& chosen, char wanted) {
  runner.check_in();
  const Cycle& any = islands[0];
  Cells phase = union_at(islands, chosen, wanted, 0);
  for (std::size_t time = 1; time <= any.phases.size(); ++time) {
    phase = next_generation(runner, phase, any.is_odd_at(time - 1));
    if (time == any.phases.size()) phase = moved(std::move(phase), -any.motion.dx, -any.motion.dy);
    if (phase != union_at(islands, chosen, wanted, time % any.phases.size())) return false;
  }
  return true;
}

SplitObject named_object(PatternRunner& runner, const Cycle& object) {
  const std::vector<Cells>& phases = object.phases;
  const int steps_in_turn = runner.automaton().period_in_time();
  Recurrence own = object.motion;
  for (std::int64_t time = steps_in_turn; time < own.period; time += steps_in_turn) {
    if (const auto offset = offset_between(phases[0], phases[time]))
      own = {time, offset->x, offset->y};
  }
  ApgcodeFinder finder(runner);
  for (std::int64_t time = 0; time < own.period; ++time) {
    if (steps_in_turn == 1 || !object.is_odd_at(time)) finder.add_phase(phases[time]);
  }
  // Two rules in turn may both leave it as it is. A background that flashes is never still.
  if (own == Recurrence{2} && phases[0] == phases[1] &&
      runner.automaton().background() == Background::dead) {
    own.period = 1;
  }
  return {phases[0], own, finder.apgcode(own.period, own.moves())};
}

/// Adds the objects among islands which, taken together, need nothing else.
void split_group(PatternRunner& runner, std::vector<Cycle> islands,
                 std::vector<SplitObject>& objects) {
  const std::size_t count = islands.size();
  const bool in_full = count <= kMostIslandsTriedInFull;
  // Subsets that run alone, in the order found. Some groups split into three parts or more but
  // never into two, so if no subset's complement runs alone too, an exact cover is looked for.
  std::vector<std::vector<char>> parts;
  std::vector<std::size_t> cover;
  std::set<std::vector<char>> dead_ends;
  const std::function<bool(std::vector<char>)> find_cover = [&](std::vector<char> covered) {
    const auto gap = std::ranges::find(covered, 0) - covered.begin();
    if (gap == std::ssize(covered)) return true;
    if (!dead_ends.insert(covered).second) return false;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (parts[part][gap] == 0) continue;
      std::vector<char> more = covered;
      for (std::size_t i = 0; i < count; ++i) more[i] += parts[part][i];
      if (std::ranges::max(more) > 1) continue;
      cover.push_back(part);
      if (find_cover(more)) return true;
      cover.pop_back();
    }
    return false;
  };

  for (std::size_t size = 1; size < count && (in_full || size <= kLargestSubsetOfMany); ++size) {
    std::vector<char> chosen(count, 0);
    std::fill_n(chosen.begin(), size, 1);
    do {
      if (!runs_alone(runner, islands, chosen, 1)) continue;
      parts.push_back(chosen);
      if (!runs_alone(runner, islands, chosen, 0)) continue;
      for (const char side : {1, 0}) {
        std::vector<Cycle> half;
        for (std::size_t i = 0; i < count; ++i) {
          if (chosen[i] == side) half.push_back(std::move(islands[i]));
        }
        split_group(runner, std::move(half), objects);
      }
      return;
    } while (std::ranges::prev_permutation(chosen).found);
  }
  if (in_full && find_cover(std::vector<char>(count, 0))) {
    for (const std::size_t part : cover)
      objects.push_back(named_object(runner, union_of(islands, parts[part])));
  } else {
    objects.push_back(named_object(runner, union_of(islands, std::vector<char>(count, 1))));
  }
}

}  // namespace

std::vector<SplitObject> split_into_objects(PatternRunner& runner, const Cycle& cycle) {
  const BitRule* const rule = runner.bit_rule();
  const auto neighbours = rule != nullptr ? neighbours_in(*rule) : std::array<bool, 9>{};
  const auto is_neighbour = [&](Position offset) {
    return rule == nullptr || neighbours[4 + (3 * offset.y) + offset.x];
  };
  JoinedCells joined(runner, cycle);
  joined.join(0, runner.reach(), is_neighbour);
  if (cycle.phases.size() > 1 || cycle.motion.moves()) joined.join(1, runner.reach(), is_neighbour);
  std::map<std::size_t, Cycle> islands = joined.sets();

  // A group is the islands that come near enough to share a dead neighbour.
  if (islands.size() > 1) joined.join(0, 2 * runner.reach(), [](Position) { return true; });
  std::map<std::size_t, std::vector<Cycle>> groups;
  for (auto& [number, island] : islands) groups[joined.leader(number)].push_back(std::move(island));

  std::vector<SplitObject> objects;
  for (auto& [number, group] : groups) split_group(runner, std::move(group), objects);
  return objects;
}

}  // namespace gladder::life
