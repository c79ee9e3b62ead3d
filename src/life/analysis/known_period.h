#pragma once

// Recurrences of patterns so large or slow that they can be run once, but not searched.

#include <cstdint>
#include <optional>

#include "objects/recurrence.h"

namespace gladder::life {

/// The shortest recurrence whose period divides `period`. `examined` is the generation reached,
/// also if the runner's time runs out.
[[nodiscard]] std::optional<Recurrence> test_period(PatternRunner& runner, const Pattern& pattern,
                                                    std::int64_t period, std::int64_t& examined);

}  // namespace gladder::life
