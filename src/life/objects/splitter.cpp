// Here an island is a set of cells joined, in space or from one generation to the next, as
// neighbours. Islands that share no dead neighbour are separate objects. Those that do may need
// each other, as two tables do, or not, as the blocks of a bi-block. That is settled by trying
// subsets of them alone, the smallest first.

#include "objects/splitter.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "objects/naming.h"

namespace gladder::life {
namespace {

/// Trying every subset of more islands than this takes too long, so only small ones are tried.
constexpr std::size_t kMostIslandsTriedInFull = 12;
constexpr std::size_t kLargestSubsetOfMany = 2;

constexpr auto kReadingOrder = [](Position cell) { return std::pair(cell.y, cell.x); };

/// The cells of a cycle, numbered through all its phases, in sets that can be joined (union-find).
class JoinedCells {
 public:
  JoinedCells(PatternRunner& runner, const Cycle& cycle) : runner_(runner), cycle_(cycle) {
    for (const Cells& phase : cycle.phases) starts_.push_back(starts_.back() + phase.size());
    leaders_.resize(starts_.back());
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  /// Joins each cell to those `delay` generations later that are within `reach` and `is_near`.
  template <class IsNear>
  void join(std::size_t delay, std::int64_t reach, IsNear is_near) {
    for_each_cell([&](std::size_t time, Position cell, std::size_t number) {
      const std::size_t later = (time + delay) % cycle_.phases.size();
      if (later != time + delay) cell = {cell.x - cycle_.motion.dx, cell.y - cycle_.motion.dy};
      const Cells& phase = cycle_.phases[later];
      std::size_t other =
          delay == 0
              ? number + 1 - starts_[time]
              : std::ranges::lower_bound(phase, cell.y - reach, {}, &Position::y) - phase.begin();
      for (; other < phase.size() && phase[other].y <= cell.y + reach; ++other) {
        const Position offset{phase[other].x - cell.x, phase[other].y - cell.y};
        if (std::abs(offset.x) <= reach && is_near(offset))
          leaders_[leader(number)] = leader(starts_[later] + other);
      }
    });
  }

  /// Each set, by the number of one of its cells.
  std::map<std::size_t, Cycle> sets() {
    std::map<std::size_t, Cycle> sets;
    for_each_cell([&](std::size_t time, Position cell, std::size_t number) {
      Cycle& set = sets[leader(number)];
      set.motion = cycle_.motion;
      set.phases.resize(cycle_.phases.size());
      set.phases[time].push_back(cell);
    });
    return sets;
  }

  std::size_t leader(std::size_t number) {
    while (leaders_[number] != number) number = leaders_[number] = leaders_[leaders_[number]];
    return number;
  }

 private:
  template <class Visit>
  void for_each_cell(Visit visit) {
    std::size_t number = 0;
    for (std::size_t time = 0; time < cycle_.phases.size(); ++time) {
      for (const Position cell : cycle_.phases[time]) {
        if (number % 1024 == 0) runner_.check_in();
        visit(time, cell, number++);
      }
    }
  }

  PatternRunner& runner_;
  const Cycle& cycle_;
  std::vector<std::size_t> starts_ = {0};
  std::vector<std::size_t> leaders_;
};

/// The islands whose entry in `chosen` is `wanted`, as one.
Cycle union_of(const std::vector<Cycle>& islands, const std::vector<char>& chosen, char wanted) {
  Cycle all{std::vector<Cells>(islands[0].phases.size()), islands[0].motion};
  for (std::size_t time = 0; time < all.phases.size(); ++time) {
    Cells& phase = all.phases[time];
    for (std::size_t i = 0; i < islands.size(); ++i) {
      if (chosen[i] == wanted)
        phase.insert(phase.end(), islands[i].phases[time].begin(), islands[i].phases[time].end());
    }
    std::ranges::sort(phase, {}, kReadingOrder);
  }
  return all;
}

/// Which places of the 3×3 square are neighbours. On a hexagonal grid, two corners are not.
std::array<bool, 9> neighbours_in(const SquareTable& table) {
  std::array<bool, 9> is_neighbour{};
  is_neighbour[4] = true;
  for (int place = 0; place < 9; ++place) {
    for (unsigned square = 0; square < 512 && !is_neighbour[place]; ++square) {
      if (table[square] != table[square ^ (1U << place)])
        is_neighbour[place] = is_neighbour[8 - place] = true;
    }
  }
  return is_neighbour;
}

bool runs_alone(PatternRunner& runner, const Cycle& part) {
  for (std::size_t time = 0; time + 1 < part.phases.size(); ++time) {
    if (next_generation(runner, part.phases[time]) != part.phases[time + 1]) return false;
  }
  return next_generation(runner, part.phases.back()) ==
         moved(part.phases.front(), part.motion.dx, part.motion.dy);
}

SplitObject named_object(PatternRunner& runner, const Cycle& object) {
  ApgcodeFinder finder(runner);
  finder.add_phase(object.phases[0]);
  Recurrence own = object.motion;
  for (std::int64_t time = 1; time < object.motion.period; ++time) {
    if (const auto offset = offset_between(object.phases[0], object.phases[time])) {
      own = {time, offset->x, offset->y};
      break;
    }
    finder.add_phase(object.phases[time]);
  }
  return {object.phases[0], own, finder.apgcode(own.period, object.motion.moves())};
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
  const std::function<bool(std::vector<char>)> find_cover = [&](std::vector<char> covered) {
    const auto gap = std::ranges::find(covered, 0) - covered.begin();
    if (gap == std::ssize(covered)) return true;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      std::vector<char> more = covered;
      for (std::size_t i = 0; i < count; ++i) more[i] += parts[part][i];
      if (parts[part][gap] == 0 || std::ranges::max(more) > 1) continue;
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
      if (!runs_alone(runner, union_of(islands, chosen, 1))) continue;
      parts.push_back(chosen);
      if (!runs_alone(runner, union_of(islands, chosen, 0))) continue;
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
      objects.push_back(named_object(runner, union_of(islands, parts[part], 1)));
  } else {
    objects.push_back(named_object(runner, union_of(islands, std::vector<char>(count, 1), 1)));
  }
}

}  // namespace

std::vector<SplitObject> split_into_objects(PatternRunner& runner, const Cycle& cycle) {
  const auto& table = runner.square_table();
  const std::array<bool, 9> neighbours = table ? neighbours_in(*table) : std::array<bool, 9>{};
  const auto is_neighbour = [&](Position offset) {
    return !table || neighbours[4 + (3 * offset.y) + offset.x];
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
