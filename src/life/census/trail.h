#pragma once

#include <cstdint>
#include <vector>

#include "objects/object_cache.h"

namespace gladder::life {

/// A gun or a puffer has no end, so its soup is counted as it stands at generation 2^15: the
/// objects that are free of everything else then, and are still there as long again afterwards.
/// Adds their numbers in the cache to `objects`.
void count_trail(PatternRunner& runner, ObjectCache& cache, const Pattern& soup,
                 std::vector<std::uint32_t>& objects);

}  // namespace gladder::life
