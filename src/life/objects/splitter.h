#pragma once

#include <string>
#include <vector>

#include "objects/recurrence.h"

namespace gladder::life {

/// One of the objects in a cycle.
struct SplitObject {
  /// In the cycle's first phase.
  Cells cells;
  /// Its own, which may be shorter than the cycle's.
  Recurrence recurrence;
  std::string apgcode;
};

/// Splits a cycle into the smallest objects that would do the same on their own.
[[nodiscard]] std::vector<SplitObject> split_into_objects(PatternRunner& runner,
                                                          const Cycle& cycle);

}  // namespace gladder::life
