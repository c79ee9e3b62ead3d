#include "census/trail.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "objects/clusters.h"
#include "objects/survey.h"

namespace gladder::life {
namespace {

// Stored censuses were counted with these, so a change needs a new version of the format.
constexpr std::int64_t kTrailTime = 1 << 15;
constexpr std::int64_t kGapInTrail = 3;
constexpr std::size_t kLargestInTrail = 3000;
constexpr std::int64_t kLongestPeriodInTrail = 400;

/// The islands that `for_each_island` would find: the cells of squares that touch.
std::vector<Cells> islands_in_trail(PatternRunner& runner, const Cells& cells) {
  const int level = std::bit_width(static_cast<std::uint64_t>(kGapInTrail * runner.reach()));
  const auto square_of = [&](const LiveCell& cell) {
    return LiveCell{cell.x >> level, cell.y >> level};
  };
  Cells squares(cells.size());
  std::ranges::transform(cells, squares.begin(), square_of);
  sort_in_reading_order(squares);
  squares.erase(std::ranges::unique(squares).begin(), squares.end());
  DisjointSets sets(squares.size());
  for_each_near_pair(runner, squares, squares, 1,
                     [&](std::size_t i, std::size_t j, Position) { sets.join(i, j); });
  const std::vector<std::size_t> labels = std::move(sets).labels();
  std::vector<Cells> islands(labels.empty() ? 0 : std::ranges::max(labels) + 1);
  for (const LiveCell& cell : cells) {
    const auto square = std::ranges::lower_bound(squares, square_of(cell), is_read_before);
    islands[labels[square - squares.begin()]].push_back(cell);
  }
  return islands;
}

/// Counted from the first of the cells as they are now.
Cells after_trail_time(PatternRunner& runner, Cells cells, const Recurrence& motion) {
  const LiveCell first = cells[0];
  for (std::int64_t time = 0; time < kTrailTime % motion.period; ++time)
    cells = next_generation(runner, cells, time % 2 == 1);
  const std::int64_t laps = kTrailTime / motion.period;
  return moved(std::move(cells), (laps * motion.dx) - first.x, (laps * motion.dy) - first.y);
}

}  // namespace

void count_trail(PatternRunner& runner, ObjectCache& cache, const Pattern& soup,
                 std::vector<std::uint32_t>& objects) {
  Simulation simulation = runner.start(soup);
  const Pattern now = runner.run(simulation, kTrailTime);
  const Pattern later = runner.run(simulation, kTrailTime);
  Reservation memory(runner.memory());
  memory.resize(now.population().to_double() * kBytesToSurveyCell, "a census");
  std::unordered_map<const Shape*, Cells> futures;
  for (const Cells& island : islands_in_trail(runner, cells_of(now))) {
    runner.check_in();
    if (island.size() > kLargestInTrail) continue;
    const Shape& shape = cache.identify(island, kLongestPeriodInTrail);
    if (!shape.recurs_within(kLongestPeriodInTrail)) continue;
    Cells& future = futures[&shape];
    if (future.empty()) future = after_trail_time(runner, island, shape.cycle->motion);
    const auto is_there = [&](const LiveCell& cell) {
      return later.at(island[0].x + cell.x, island[0].y + cell.y) != 0;
    };
    if (!std::ranges::all_of(future, is_there)) continue;
    for (const Shape::Member& member : shape.members) objects.push_back(member.object);
  }
}

}  // namespace gladder::life
