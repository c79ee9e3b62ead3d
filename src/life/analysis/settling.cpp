// The proof that a pattern has settled. Islands of cells that are spaceships on their own are taken
// away. What is left must recur, the spaceships of each velocity must recur together, and the boxes
// of any two things with different velocities must be apart along an axis and not closing on it.

#include "analysis/settling.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "pattern/position.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kLongestEscapingPeriod = 400;
constexpr int kScatteredArea = 1000;
constexpr std::size_t kLargestShip = 3000;
constexpr std::int64_t kLargestSearchedPopulation = 2'000'000;
constexpr std::int64_t kLongestFleetPeriod = 1'000'000;

/// Groups cells by the squares of side 2^`level` that hold them, joining squares that touch.
std::vector<std::vector<Cell>> islands_of(const Pattern& pattern, std::size_t level) {
  std::map<std::pair<BigInt, BigInt>, std::vector<Cell>> squares;
  for (const Cell& cell : pattern.cells())
    squares[{cell.x >> level, cell.y >> level}].push_back(cell);
  std::vector<std::vector<Cell>> islands;
  while (!squares.empty()) {
    std::vector<Cell>& island = islands.emplace_back();
    for (std::vector open = {squares.begin()->first}; !open.empty();) {
      const auto square = squares.extract(open.back());
      open.pop_back();
      if (square.empty()) continue;
      island.insert(island.end(), square.mapped().begin(), square.mapped().end());
      for (int i = 0; i < 9; ++i)
        open.emplace_back(square.key().first + i % 3 - 1, square.key().second + i / 3 - 1);
    }
  }
  return islands;
}

/// A box that holds a part, and all that it can affect, as it moves at its average velocity.
struct Wake {
  Box box;
  Recurrence motion;
};

Wake wake_of(const Lab& lab, const Pattern& cells, Recurrence motion) {
  const Box box = *cells.bounds();
  const std::int64_t margin = lab.range() * (motion.period * (motion.moves() ? 2 : 1) + 1);
  return {{box.left - margin, box.top - margin, box.right + margin, box.bottom + margin}, motion};
}

bool draws_away(const Wake& a, const Wake& b) {
  const auto no_faster = [&](std::int64_t Recurrence::* axis) {
    return a.motion.*axis * b.motion.period <= b.motion.*axis * a.motion.period;
  };
  return (a.box.right < b.box.left && no_faster(&Recurrence::dx)) ||
         (a.box.bottom < b.box.top && no_faster(&Recurrence::dy));
}

auto velocity_of(const Recurrence& motion) {
  const std::int64_t factor = std::gcd(motion.period, std::gcd(motion.dx, motion.dy));
  return std::tuple(motion.period / factor, motion.dx / factor, motion.dy / factor);
}

std::optional<Settled> prove_apart(Lab& lab, const Settled::Part& rest,
                                   const std::vector<Settled::Part>& ships) {
  std::map<decltype(velocity_of({})), Settled::Part> fleets;
  for (const auto& [cells, motion] : ships) {
    Settled::Part& fleet = fleets.try_emplace(velocity_of(motion), cells, motion).first->second;
    const std::int64_t period = std::lcm(fleet.recurrence.period, motion.period);
    if (period > kLongestFleetPeriod) return std::nullopt;
    fleet = {fleet.cells | cells,
             {period, motion.dx * (period / motion.period), motion.dy * (period / motion.period)}};
  }

  std::vector<Wake> wakes;
  if (!rest.cells.empty()) wakes.push_back(wake_of(lab, rest.cells, rest.recurrence));
  for (const auto& [cells, motion] : ships) {
    const Wake wake = wake_of(lab, cells, fleets.at(velocity_of(motion)).recurrence);
    for (std::size_t i = 0; i < wakes.size(); ++i) {
      const bool is_rest = i == 0 && !rest.cells.empty();
      const bool same_fleet = !is_rest && velocity_of(wakes[i].motion) == velocity_of(motion);
      if (!same_fleet && !draws_away(wake, wakes[i]) && !draws_away(wakes[i], wake))
        return std::nullopt;
    }
    wakes.push_back(wake);
  }

  Settled settled{{rest}, std::ssize(ships)};
  for (const auto& [velocity, fleet] : fleets) {
    const auto [period, dx, dy] = fleet.recurrence;
    if (lab.after(fleet.cells, period) != fleet.cells.shifted(dx, dy)) return std::nullopt;
    settled.parts.push_back(fleet);
  }
  return settled;
}

Pattern traced_back(Lab& lab, const Settled& settled, const BigInt& generation) {
  Pattern all;
  for (const Settled::Part& part : settled.parts) all = all | part_at(lab, part, generation);
  return all;
}

}  // namespace

Pattern part_at(Lab& lab, const Settled::Part& part, const BigInt& generation) {
  const auto [period, dx, dy] = part.recurrence;
  const BigInt time = generation - part.cells.generation();
  return lab.after(part.cells, time % period).shifted(time / period * dx, time / period * dy);
}

std::vector<Settled::Part> recurring_islands(Lab& lab, const Pattern& pattern, int gap) {
  std::vector<Settled::Part> islands;
  std::unordered_map<Pattern, std::optional<Recurrence>> known;
  for (const std::vector<Cell>& cells :
       islands_of(pattern, BigInt(gap * lab.range()).bit_width())) {
    if (cells.size() > kLargestShip) continue;
    const Pattern island = Pattern::from_cells(cells).with_generation(pattern.generation());
    const Box box = *island.bounds();
    const auto [shape, is_new] = known.try_emplace(island.shifted(-box.left, -box.top));
    if (is_new) shape->second = lab.recurrence(island, kLongestEscapingPeriod);
    if (shape->second) islands.push_back({island, *shape->second});
  }
  return islands;
}

std::optional<Settled> prove_settled(Lab& lab, const Pattern& pattern,
                                     std::int64_t longest_period) {
  const auto as_a_whole = [&](std::int64_t most) -> std::optional<Settled> {
    const auto motion = lab.recurrence(pattern, most);
    return motion ? std::optional(Settled{{{pattern, *motion}}}) : std::nullopt;
  };
  if (lab.topology().edges() != Edges::plane || pattern.population() > kLargestSearchedPopulation)
    return as_a_whole(longest_period);
  // A scattered pattern is slow to look at, and is nearly always ash with spaceships far away.
  constexpr std::int64_t kShortPeriod = 256;
  const Box box = pattern.bounds().value_or(Box{});
  const bool is_scattered = box.width() * box.height() > pattern.population() * kScatteredArea;
  if (auto whole =
          as_a_whole(is_scattered ? std::min(kShortPeriod, longest_period) : longest_period))
    return whole;

  Pattern rest = pattern;
  std::vector<Settled::Part> ships;
  // Small spaceships first, and then those with wide gaps between their pieces.
  for (const int gap : {3, 24}) {
    std::vector<Settled::Part> found = recurring_islands(lab, rest, gap);
    std::erase_if(found, [](const Settled::Part& island) { return !island.recurrence.moves(); });
    if (found.empty()) continue;
    for (const Settled::Part& ship : found) rest = rest - ship.cells;
    ships.insert(ships.end(), found.begin(), found.end());
    if (const auto motion = lab.recurrence(rest, longest_period))
      return prove_apart(lab, {rest, *motion}, ships);
  }
  return is_scattered && ships.empty() ? as_a_whole(longest_period) : std::nullopt;
}

std::int64_t time_to_settle(Lab& lab, const Pattern& start, const Settled& settled) {
  if (start == traced_back(lab, settled, start.generation())) return 0;
  Pattern unsettled = start;
  BigInt settled_at = settled.parts.front().cells.generation();
  while (settled_at - unsettled.generation() > 1) {
    const Pattern middle = lab.after(unsettled, (settled_at - unsettled.generation()) / 2);
    if (middle == traced_back(lab, settled, middle.generation())) {
      settled_at = middle.generation();
    } else {
      unsettled = middle;
    }
  }
  return *(settled_at - start.generation()).to_int64();
}

}  // namespace gladder::life
