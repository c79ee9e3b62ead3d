#pragma once

#include <cstdint>
#include <map>

#include "objects/runner.h"

namespace gladder::life {

/// Whatever looks at every phase of an object is left out above this period.
inline constexpr std::int64_t kLongestDescribedPeriod = 20'000;

/// The cells that an oscillator of this period ever has, by their own periods.
[[nodiscard]] std::map<std::int64_t, Pattern> cells_by_period(PatternRunner& runner,
                                                              const Pattern& oscillator,
                                                              std::int64_t period);

}  // namespace gladder::life
