#pragma once

#include <cstdint>
#include <optional>

#include "objects/runner.h"

namespace gladder::life {

/// Sampled every `period` generations, the population is a polynomial of degree `order`.
/// Both are unset for growth that is certain but has no known law.
struct Growth {
  std::optional<std::int64_t> period;
  std::optional<int> order;
};

/// Whether the population rises in each of the next few windows. Most chaos does not.
[[nodiscard]] bool keeps_rising(PatternRunner& runner, const Pattern& pattern, std::int64_t window);

/// Looks for such a law in the next `window` generations, and keeps it only if it then predicts
/// the population far beyond the time that anything in the pattern needs to cross it.
[[nodiscard]] std::optional<Growth> find_growth(PatternRunner& runner, const Pattern& pattern,
                                                std::int64_t window);

/// Whether the rule pushes out the corners of every pattern on the plane, for ever.
[[nodiscard]] bool always_spreads(const PatternRunner& runner);

}  // namespace gladder::life
