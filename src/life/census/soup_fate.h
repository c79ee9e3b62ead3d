#pragma once

// What becomes of a soup that is too large or too slow for a SoupRunner.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "objects/object_cache.h"
#include "objects/settling.h"

namespace gladder::life {

/// Of a soup that explodes, nothing is counted but a `zz` code.
enum class Outcome { settles, over_budget, leaves_trail, explodes };

struct SoupFate {
  /// The generations for which it was run.
  std::int64_t time = 0;
  std::optional<Settled> settled = {};
  /// One for each thing in it that grows.
  std::vector<std::string> codes = {};
  Outcome outcome = Outcome::settles;
};

/// Examines the soup at generations that double. It is known not to settle before `unexamined`.
[[nodiscard]] SoupFate fate_of_soup(PatternRunner& runner, ObjectCache& cache, const Pattern& soup,
                                    std::int64_t budget, std::int64_t unexamined);

}  // namespace gladder::life
