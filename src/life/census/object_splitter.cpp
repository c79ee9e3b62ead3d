// An island is a set of cells joined, in space or from one generation to the next, as neighbours.
// Islands that share no dead neighbour are separate objects. Those that do may need each other, as
// two tables do, or not, as the blocks of a bi-block. That is settled by trying subsets of them
// alone, the smallest first.

#include "census/object_splitter.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "census/soups.h"

namespace gladder::life {
namespace {

/// Trying every subset of more islands than this takes too long, so only small ones are tried.
constexpr std::size_t kMostIslandsTriedInFull = 12;
constexpr std::size_t kLargestSubsetOfMany = 2;

constexpr auto kReadingOrder = [](Position cell) { return std::pair(cell.y, cell.x); };

Cells moved(Cells cells, std::int64_t dx, std::int64_t dy) {
  for (Position& cell : cells) cell = {cell.x + dx, cell.y + dy};
  return cells;
}

std::optional<Position> offset_between(const Cells& from, const Cells& to) {
  if (from.empty() || from.size() != to.size()) return std::nullopt;
  const Position offset{to[0].x - from[0].x, to[0].y - from[0].y};
  return moved(from, offset.x, offset.y) == to ? std::optional(offset) : std::nullopt;
}

/// The cells of a cycle, numbered through all its phases, in sets that can be joined.
class JoinedCells {
 public:
  explicit JoinedCells(const Cycle& cycle) : cycle_(cycle) {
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
      for (const Position cell : cycle_.phases[time]) visit(time, cell, number++);
    }
  }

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

bool depends_on(const SquareTransition& rule, Position offset) {
  const unsigned bit = 1U << (4 - 3 * offset.y - offset.x);
  for (unsigned square = 0; square < 512; ++square) {
    if (rule.lives[square] != rule.lives[square ^ bit]) return true;
  }
  return false;
}

}  // namespace

std::optional<SquareTransition> as_square_transition(const Rule& rule) {
  if (const auto* const square = std::get_if<SquareTransition>(&transition_of(rule)))
    return *square;
  const auto* const tree = std::get_if<TreeTransition>(&transition_of(rule));
  if (tree == nullptr) return std::nullopt;
  SquareTransition table;
  for (unsigned square = 0; square < 512; ++square) {
    std::uint32_t at = tree->root;
    for (const auto [dx, dy] : tree->order())
      at = tree->branches[at + (square >> (4 - 3 * dy - dx) & 1)];
    table.lives[square] = at != 0;
  }
  return table;
}

ObjectSplitter::ObjectSplitter(Lab& lab)
    : lab_(lab),
      square_(as_square_transition(lab.rule())),
      orientations_(orientations_of(lab.rule())) {
  for (int i = 0; square_ && i < 9; ++i) {
    const Position offset{i % 3 - 1, i / 3 - 1};
    ignores_[i] =
        i != 4 && !depends_on(*square_, offset) && !depends_on(*square_, {-offset.x, -offset.y});
  }
}

Cells ObjectSplitter::next(const Cells& cells) {
  if (!square_) return positions_of(lab_.after(pattern_of(cells), 1));
  if (cells.empty()) return {};
  // Each live cell adds its bit to the squares around it, a row of them at a time.
  const auto [left, right] = std::ranges::minmax(cells, {}, &Position::x);
  std::vector<std::uint16_t> squares(right.x - left.x + 3);
  Cells result;
  auto first = cells.begin();
  for (std::int64_t y = first->y - 1; first != cells.end(); ++y) {
    y = std::max(y, first->y - 1);
    for (auto cell = first; cell != cells.end() && cell->y <= y + 1; ++cell) {
      for (int i = 0; i < 3; ++i)
        squares[cell->x - left.x + i] |= 1U << (3 * (y + 1 - cell->y) + i);
    }
    for (std::int64_t x = 0; x < std::ssize(squares); ++x) {
      if (square_->lives[std::exchange(squares[x], 0)]) result.push_back({left.x + x - 1, y});
    }
    while (first != cells.end() && first->y < y) ++first;
  }
  return result;
}

std::optional<Cycle> ObjectSplitter::find_cycle(const Cells& cells, std::int64_t most) {
  Cycle cycle{{cells}, {}};
  for (Cells phase = next(cells); !phase.empty(); phase = next(cycle.phases.back())) {
    if (const auto offset = offset_between(cells, phase)) {
      cycle.motion = {std::ssize(cycle.phases), offset->x, offset->y};
      return cycle;
    }
    if (std::ssize(cycle.phases) == most) break;
    cycle.phases.push_back(std::move(phase));
  }
  return std::nullopt;
}

bool ObjectSplitter::runs_alone(const Cycle& part) {
  for (std::size_t time = 0; time + 1 < part.phases.size(); ++time) {
    if (next(part.phases[time]) != part.phases[time + 1]) return false;
  }
  return next(part.phases.back()) == moved(part.phases.front(), part.motion.dx, part.motion.dy);
}

std::vector<std::string> ObjectSplitter::split(const Cycle& cycle) {
  JoinedCells joined(cycle);
  const auto is_neighbour = [&](Position offset) {
    return !square_ || !ignores_[4 + 3 * offset.y + offset.x];
  };
  joined.join(0, lab_.range(), is_neighbour);
  if (cycle.phases.size() > 1 || cycle.motion.moves()) joined.join(1, lab_.range(), is_neighbour);
  std::map<std::size_t, Cycle> islands = joined.sets();
  if (islands.size() > 1) joined.join(0, 2 * lab_.range(), [](Position) { return true; });
  std::map<std::size_t, std::vector<Cycle>> groups;
  for (auto& [number, island] : islands) groups[joined.leader(number)].push_back(std::move(island));

  std::vector<std::string> apgcodes;
  for (auto& [number, group] : groups) split_group(std::move(group), apgcodes);
  return apgcodes;
}

/// The islands together run alone.
void ObjectSplitter::split_group(std::vector<Cycle> islands, std::vector<std::string>& apgcodes) {
  const std::size_t count = islands.size();
  const bool in_full = count <= kMostIslandsTriedInFull;
  // Parts that run alone, in the order found. What is left beside one may need to be split further
  // before it runs alone, so a full search goes on to look for an exact cover.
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
      if (!runs_alone(union_of(islands, chosen, 1))) continue;
      parts.push_back(chosen);
      if (!runs_alone(union_of(islands, chosen, 0))) continue;
      for (const char side : {1, 0}) {
        std::vector<Cycle> half;
        for (std::size_t i = 0; i < count; ++i) {
          if (chosen[i] == side) half.push_back(std::move(islands[i]));
        }
        split_group(std::move(half), apgcodes);
      }
      return;
    } while (std::ranges::prev_permutation(chosen).found);
  }
  if (in_full && find_cover(std::vector<char>(count, 0))) {
    for (const std::size_t part : cover)
      apgcodes.push_back(apgcode_of(union_of(islands, parts[part], 1)));
  } else {
    apgcodes.push_back(apgcode_of(union_of(islands, std::vector<char>(count, 1), 1)));
  }
}

std::string ObjectSplitter::apgcode_of(const Cycle& object) const {
  ApgcodeFinder finder(orientations_);
  std::size_t period = 0;
  do {
    finder.add_phase(object.phases[period++]);
  } while (period < object.phases.size() &&
           !offset_between(object.phases[0], object.phases[period]));
  return finder.apgcode(static_cast<std::int64_t>(period), object.motion.moves());
}

}  // namespace gladder::life
