// The public face of this folder.

#include "gladder/life/objects.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "gladder/error.h"
#include "objects/islands.h"
#include "objects/settling.h"
#include "objects/splitter.h"

namespace gladder::life {
namespace {

/// In multiples of the rule's reach. The pieces of most objects are nearer than this.
constexpr int kUsualGap = 3;

void check_options(const ObjectOptions& options) {
  if (options.longest_period < 1 || options.longest_period > std::int64_t{1} << 40)
    throw InputError("the longest period must be from 1 to 2^40 generations");
}

/// A part may hold objects any distance apart, and lists of cells suit only near ones. So it is
/// first cut at gaps that nothing can cross within a period.
void add_objects(PatternRunner& runner, const RecurringPart& part, std::vector<Object>& objects) {
  const std::int64_t period = part.recurrence.period;
  for_each_island(runner, part.cells, (2 * period) + 2, [&](std::span<const Cell> island) {
    const Cell& origin = island.front();
    const Cells cells = positions_of(Pattern::from_cells(island).shifted(-origin.x, -origin.y));
    for (SplitObject& object :
         split_into_objects(runner, find_cycle(runner, cells, period).value())) {
      const Pattern placed = pattern_of(object.cells).shifted(origin.x, origin.y);
      objects.push_back({placed.with_generation(part.cells.generation()), object.recurrence,
                         std::move(object.apgcode)});
    }
  });
}

/// For a pattern that is still active: takes each island on its own.
void add_islands(PatternRunner& runner, const Pattern& pattern, std::int64_t longest_period,
                 std::vector<Object>& objects) {
  for_each_island(runner, pattern, kUsualGap, [&](std::span<const Cell> cells) {
    const Pattern island = Pattern::from_cells(cells).with_generation(pattern.generation());
    if (const auto recurrence = find_recurrence(runner, island, longest_period)) {
      add_objects(runner, {island, *recurrence}, objects);
    } else {
      objects.push_back({island});
    }
  });
}

std::vector<Object> in_reading_order(PatternRunner& runner, std::vector<Object> objects) {
  std::vector<std::tuple<BigInt, BigInt, std::size_t>> places;
  for (const Object& object : objects) {
    runner.check_in();
    Pattern::CellRange cells = object.cells.cells();
    const Cell& first = *cells.begin();
    places.emplace_back(first.y, first.x, places.size());
  }
  std::ranges::sort(places);
  std::vector<Object> sorted;
  sorted.reserve(objects.size());
  for (const auto& [y, x, index] : places) sorted.push_back(std::move(objects[index]));
  return sorted;
}

}  // namespace

std::optional<Recurrence> find_recurrence(const Pattern& pattern, const Automaton& automaton,
                                          const ObjectOptions& options, const Context& context) {
  check_options(options);
  PatternRunner runner(automaton, context);
  // The search may overshoot its bound.
  const auto found = find_recurrence(runner, pattern, options.longest_period);
  return found && found->period <= options.longest_period ? found : std::nullopt;
}

std::vector<Object> find_objects(const Pattern& pattern, const Automaton& automaton,
                                 const ObjectOptions& options, const Context& context) {
  check_options(options);
  require_countable_objects(automaton, "a list of objects");
  PatternRunner runner(automaton, context);
  std::vector<Object> objects;
  if (const auto settled = prove_settled(runner, pattern, options.longest_period)) {
    for (const RecurringPart& part : settled->parts) add_objects(runner, part, objects);
  } else {
    add_islands(runner, pattern, options.longest_period, objects);
  }
  return in_reading_order(runner, std::move(objects));
}

}  // namespace gladder::life
