#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/lab.h"

namespace gladder::life {

/// A pattern as parts that each recur and that never meet again.
struct Settled {
  struct Part {
    Pattern cells;
    Recurrence recurrence;
  };

  /// First what is left when the escaping spaceships are taken away, which may be nothing; then
  /// those, a part for each velocity.
  std::vector<Part> parts;
  std::int64_t escaping = 0;
};

/// The cells of a part at any generation, earlier or later, if nothing disturbs it.
[[nodiscard]] Pattern part_at(Lab& lab, const Settled::Part& part, const BigInt& generation);

/// The islands of a pattern that would recur on their own, each with at least `gap` times the
/// rule's range of empty space around it.
[[nodiscard]] std::vector<Settled::Part> recurring_islands(Lab& lab, const Pattern& pattern,
                                                           int gap);

/// Nullopt unless it is proved, with a period of at most `longest_period` for what stays behind.
[[nodiscard]] std::optional<Settled> prove_settled(Lab& lab, const Pattern& pattern,
                                                   std::int64_t longest_period);

/// The generations after which `start` first consists of just these parts, traced backward.
[[nodiscard]] std::int64_t time_to_settle(Lab& lab, const Pattern& start, const Settled& settled);

}  // namespace gladder::life
