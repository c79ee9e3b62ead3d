#include "objects/islands.h"

#include <map>
#include <unordered_map>

namespace gladder::life {

// Sorts the cells into squares wider than the gap, and joins the squares that touch.
void for_each_island(PatternRunner& runner, const Pattern& pattern, std::int64_t gap,
                     const std::function<void(std::span<const Cell>)>& visit) {
  // A cell lies in its square's list and in its island's, and has a share of the map's node.
  constexpr double kBytesForCell = (2 * sizeof(Cell)) + 64;
  Reservation memory(runner.memory());
  memory.resize(pattern.population().to_double() * kBytesForCell,
                "separating the pattern's objects");

  const std::size_t level = BigInt(gap * runner.reach()).bit_width();
  std::map<std::pair<BigInt, BigInt>, std::vector<Cell>> squares;
  for (const Cell& cell : pattern.cells()) {
    runner.check_in();
    squares[{cell.x >> level, cell.y >> level}].push_back(cell);
  }
  while (!squares.empty()) {
    std::vector<Cell> island;
    for (std::vector open = {squares.begin()->first}; !open.empty();) {
      const auto square = squares.extract(open.back());
      open.pop_back();
      if (square.empty()) continue;
      runner.check_in();
      island.insert(island.end(), square.mapped().begin(), square.mapped().end());
      for (int i = 0; i < 9; ++i)
        open.emplace_back(square.key().first + i % 3 - 1, square.key().second + i / 3 - 1);
    }
    visit(island);
  }
}

std::vector<RecurringPart> recurring_islands(PatternRunner& runner, const Pattern& pattern, int gap,
                                             std::int64_t longest_period) {
  constexpr std::size_t kLargestIsland = 3000;
  std::vector<RecurringPart> islands;
  std::unordered_map<Pattern, std::optional<Recurrence>> known;
  for_each_island(runner, pattern, gap, [&](std::span<const Cell> cells) {
    if (cells.size() > kLargestIsland) return;
    const Pattern island = Pattern::from_cells(cells).with_generation(pattern.generation());
    const Box box = *island.bounds();
    const auto [shape, is_new] = known.try_emplace(island.shifted(-box.left, -box.top));
    if (is_new) shape->second = find_recurrence(runner, island, longest_period);
    if (shape->second) islands.push_back({island, *shape->second});
  });
  return islands;
}

}  // namespace gladder::life
