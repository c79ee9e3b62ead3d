#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "objects/object_cache.h"
#include "objects/survey.h"

namespace gladder::life {

/// A survey that is quick, and good enough to tell what grows from its ash. The pattern is at an
/// even generation, and its coordinates fit a list.
[[nodiscard]] Survey survey_of_growth(PatternRunner& runner, ObjectCache& cache,
                                      const Pattern& pattern);

/// A `yl` code for each gun or puffer in such a pattern, whose population rises by the same amount
/// in every `period`. If they work only together, the whole gets one code.
[[nodiscard]] std::vector<std::string> linear_growth_codes(PatternRunner& runner,
                                                           ObjectCache& cache, const Pattern& whole,
                                                           std::int64_t period);

}  // namespace gladder::life
