#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gladder/life/objects.h"
#include "objects/runner.h"

namespace gladder::life {

/// A place where a steadily growing pattern is unlike the rest of itself: a gun, a puffer, the
/// start of a trail, or a crossing of two streams.
struct Site {
  /// In lowest terms.
  Recurrence velocity;
  /// Holds all that is special about it, at the generation of the far future's cells.
  Box box;
};

struct FarFuture {
  Pattern cells;
  /// The population grows as this power of time: 1 or 2.
  int order = 1;
  /// Whether it does so to four digits. If not, only its mechanisms can show that it is steady.
  bool fits_order = false;
  /// One for each velocity. Empty if they are too many, or if any has no steady velocity.
  std::vector<Site> sites;
};

/// How long to wait for a sign of steady growth.
struct Patience {
  /// Soon after these, its parts must have begun to repeat.
  std::int64_t generations = 0;
  /// After these, its population must keep rising.
  double seconds = 0;
};

/// Runs a pattern as far as its rule allows, and gives up once it is seen not to grow steadily.
[[nodiscard]] std::optional<FarFuture> look_far_ahead(PatternRunner& runner, const Pattern& start,
                                                      const Patience& patience);

}  // namespace gladder::life
