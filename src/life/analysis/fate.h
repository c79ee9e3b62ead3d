#pragma once

#include <cstdint>
#include <variant>

#include "analysis/growth.h"
#include "objects/settling.h"

namespace gladder::life {

/// std::monostate if the search gave up.
using Fate = std::variant<std::monostate, Settled, Growth>;

struct FateLimits {
  std::int64_t generations = 0;
  /// The generations to run before the first look.
  std::int64_t unexamined = 0;
};

/// Examines the pattern at generations that double, until it is proved to have settled or is seen
/// to grow by a law. `examined` follows how far it has come, also if the runner's time runs out.
[[nodiscard]] Fate find_fate(PatternRunner& runner, const Pattern& start, const FateLimits& limits,
                             std::int64_t& examined);

}  // namespace gladder::life
