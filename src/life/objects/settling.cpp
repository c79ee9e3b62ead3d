// The proof that a pattern has settled. Islands of cells that are spaceships on their own are taken
// away. What is left must recur, the spaceships of each velocity must recur together, and the boxes
// of any two things with different velocities must be apart along an axis and not closing on it.

#include "objects/settling.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "objects/islands.h"
#include "objects/track.h"
#include "pattern/boxes.h"

namespace gladder::life {
namespace {

/// Cells of bounding box for each live cell.
constexpr int kScatteredArea = 1000;
constexpr std::int64_t kLargestSearchedPopulation = 2'000'000;
constexpr std::int64_t kLongestFleetPeriod = 1'000'000;

/// Wide enough for all that the part can affect.
Track<Box> track_of(const PatternRunner& runner, const Pattern& cells, Recurrence motion) {
  const Box box = *cells.bounds();
  const std::int64_t margin = runner.reach() * (motion.period * (motion.moves() ? 2 : 1) + 1);
  return {widened(box, margin), motion};
}

auto velocity_key(const Recurrence& motion) {
  const auto [period, dx, dy] = velocity_of(motion);
  return std::tuple(period, dx, dy);
}

/// A fleet is all the spaceships of one velocity. They never move apart, so they are run together.
std::optional<Settled> prove_apart(PatternRunner& runner, const RecurringPart& rest,
                                   const std::vector<RecurringPart>& ships) {
  std::map<decltype(velocity_key({})), RecurringPart> fleets;
  for (const auto& [cells, motion] : ships) {
    runner.check_in();
    RecurringPart& fleet = fleets.try_emplace(velocity_key(motion), cells, motion).first->second;
    const std::int64_t period = std::lcm(fleet.recurrence.period, motion.period);
    if (period > kLongestFleetPeriod) return std::nullopt;
    fleet = {fleet.cells | cells,
             {period, motion.dx * (period / motion.period), motion.dy * (period / motion.period)}};
  }

  std::vector<Track<Box>> tracks;
  if (!rest.cells.empty()) tracks.push_back(track_of(runner, rest.cells, rest.recurrence));
  for (const auto& [cells, motion] : ships) {
    runner.check_in();
    const Track<Box> track = track_of(runner, cells, fleets.at(velocity_key(motion)).recurrence);
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      const bool is_rest = i == 0 && !rest.cells.empty();
      const bool same_fleet = !is_rest && velocity_of(tracks[i].motion) == velocity_of(motion);
      if (!same_fleet && !stay_apart(track, tracks[i], 1)) return std::nullopt;
    }
    tracks.push_back(track);
  }

  Settled settled{{rest}, std::ssize(ships)};
  for (const auto& [velocity, fleet] : fleets) {
    const auto [period, dx, dy] = fleet.recurrence;
    if (runner.after(fleet.cells, period) != fleet.cells.shifted(dx, dy)) return std::nullopt;
    settled.parts.push_back(fleet);
  }
  return settled;
}

}  // namespace

std::optional<Settled> prove_settled(PatternRunner& runner, const Pattern& pattern,
                                     std::int64_t longest_period) {
  const auto as_a_whole = [&](std::int64_t most) -> std::optional<Settled> {
    const auto motion = find_recurrence(runner, pattern, most);
    if (!motion) return std::nullopt;
    return Settled{{{pattern, *motion}}};
  };
  if (!runner.is_on_plane() || pattern.population() > kLargestSearchedPopulation)
    return as_a_whole(longest_period);
  // A scattered pattern is slow to look at, and is nearly always ash with spaceships far away.
  constexpr std::int64_t kShortPeriod = 256;
  const Box box = pattern.bounds().value_or(Box{});
  const bool is_scattered = box.width() * box.height() > pattern.population() * kScatteredArea;
  if (auto whole =
          as_a_whole(is_scattered ? std::min(kShortPeriod, longest_period) : longest_period))
    return whole;

  Pattern rest = pattern;
  std::vector<RecurringPart> ships;
  // Small spaceships first, and then those with wide gaps between their pieces.
  for (const int gap : {3, 24}) {
    std::vector<RecurringPart> found = recurring_islands(runner, rest, gap);
    std::erase_if(found, [](const RecurringPart& island) { return !island.recurrence.moves(); });
    if (found.empty()) continue;
    for (const RecurringPart& ship : found) {
      runner.check_in();
      rest = rest - ship.cells;
    }
    ships.insert(ships.end(), found.begin(), found.end());
    if (const auto motion = find_recurrence(runner, rest, longest_period))
      return prove_apart(runner, {rest, *motion}, ships);
  }
  return is_scattered && ships.empty() ? as_a_whole(longest_period) : std::nullopt;
}

bool has_settled(PatternRunner& runner, const Pattern& earlier, const Settled& settled) {
  Pattern all;
  for (const RecurringPart& part : settled.parts)
    all = all | part_at(runner, part, earlier.generation());
  return all == earlier;
}

std::int64_t time_to_settle(PatternRunner& runner, const Pattern& start, const Settled& settled) {
  if (has_settled(runner, start, settled)) return 0;
  Pattern unsettled = start;
  BigInt settled_at = settled.parts.front().cells.generation();
  while (settled_at - unsettled.generation() > 1) {
    const Pattern middle = runner.after(unsettled, (settled_at - unsettled.generation()) / 2);
    if (has_settled(runner, middle, settled)) {
      settled_at = middle.generation();
    } else {
      unsettled = middle;
    }
  }
  return *(settled_at - start.generation()).to_int64();
}

}  // namespace gladder::life
