#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "objects/recurrence.h"

namespace gladder::life {

/// A pattern as parts that each recur and that never meet again.
struct Settled {
  /// First what is left when the escaping spaceships are taken away, which may be nothing; then
  /// those, a part for each velocity.
  std::vector<RecurringPart> parts;
  std::int64_t escaping = 0;
};

/// Nullopt unless it is proved, with a period of at most `longest_period` for what stays behind.
[[nodiscard]] std::optional<Settled> prove_settled(PatternRunner& runner, const Pattern& pattern,
                                                   std::int64_t longest_period);

/// Whether an earlier generation of the pattern equals these parts, run backward to then.
[[nodiscard]] bool has_settled(PatternRunner& runner, const Pattern& earlier,
                               const Settled& settled);

/// The lifespan: the generations from `start` until that first holds.
[[nodiscard]] std::int64_t time_to_settle(PatternRunner& runner, const Pattern& start,
                                          const Settled& settled);

}  // namespace gladder::life
