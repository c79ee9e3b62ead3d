#pragma once

// A tip is the outermost part of a pattern on one side. It can be followed without the rest.

#include <cstdint>
#include <optional>

#include "objects/recurrence.h"

namespace gladder::life {

enum class Side { left, top, right, bottom };

/// The tip on that side, if it recurs within about `most` generations.
[[nodiscard]] std::optional<RecurringPart> recurring_tip(PatternRunner& runner,
                                                         const Pattern& pattern, Side side,
                                                         std::int64_t most);

/// If the pattern is a long spaceship with a period of at most `most`, this is very likely that
/// period. It runs only the two ends, and proves nothing.
[[nodiscard]] std::optional<std::int64_t> guess_period_from_tips(PatternRunner& runner,
                                                                 const Pattern& pattern,
                                                                 std::int64_t most);

}  // namespace gladder::life
