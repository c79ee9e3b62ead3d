#pragma once

// An island is a group of cells with empty space all round it.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "objects/recurrence.h"

namespace gladder::life {

/// Any two islands have at least `gap` times the rule's reach of empty space between them. Cells up
/// to four times as far apart may share one.
void for_each_island(PatternRunner& runner, const Pattern& pattern, std::int64_t gap,
                     const std::function<void(std::span<const Cell>)>& visit);

/// Those islands, of up to 3,000 cells, that recur on their own within `longest_period`.
[[nodiscard]] std::vector<RecurringPart> recurring_islands(PatternRunner& runner,
                                                           const Pattern& pattern, int gap,
                                                           std::int64_t longest_period = 400);

}  // namespace gladder::life
