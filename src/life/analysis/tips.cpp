#include "analysis/tips.h"

#include <numeric>

#include "objects/track.h"

namespace gladder::life {
namespace {

/// The cells within `depth` of one side of their bounds.
Pattern outermost_cells(const Pattern& pattern, Side side, std::int64_t depth) {
  Box box = pattern.bounds().value_or(Box{});
  if (side == Side::left) box.right = box.left + depth;
  if (side == Side::top) box.bottom = box.top + depth;
  if (side == Side::right) box.left = box.right - depth;
  if (side == Side::bottom) box.top = box.bottom - depth;
  return pattern.cropped(box);
}

}  // namespace

std::optional<RecurringPart> recurring_tip(PatternRunner& runner, const Pattern& pattern, Side side,
                                           std::int64_t most) {
  constexpr std::int64_t kDepth = 256;
  const Pattern first = outermost_cells(pattern, side, kDepth);
  for (std::int64_t limit = 512; limit <= most; limit *= 4) {
    // The cut is so far away that the tip cannot tell in that time, even if it moves toward it.
    const Pattern end = outermost_cells(pattern, side, kDepth + (2 * limit * runner.reach()));
    Simulation simulation = runner.start(end);
    const auto period = find_period(limit, [&](std::int64_t steps) {
      const Pattern tip = outermost_cells(runner.run(simulation, steps), side, kDepth);
      const Box box = tip.bounds().value_or(Box{});
      return tip.shifted(-box.left, -box.top).hash();
    });
    if (!period) continue;
    const Pattern later = outermost_cells(runner.after(end, *period), side, kDepth);
    if (const auto motion = recurrence_between(runner.automaton(), first, later))
      return RecurringPart{first, *motion};
  }
  return std::nullopt;
}

std::optional<std::int64_t> guess_period_from_tips(PatternRunner& runner, const Pattern& pattern,
                                                   std::int64_t most) {
  const Box box = *pattern.bounds();
  const bool is_tall = box.height() > box.width();
  const auto first = recurring_tip(runner, pattern, is_tall ? Side::top : Side::left, most);
  if (!first || !first->recurrence.moves()) return std::nullopt;
  const auto second = recurring_tip(runner, pattern, is_tall ? Side::bottom : Side::right, most);
  if (!second || velocity_of(first->recurrence) != velocity_of(second->recurrence))
    return std::nullopt;
  return std::lcm(first->recurrence.period, second->recurrence.period);
}

}  // namespace gladder::life
