#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gladder/life/objects.h"
#include "objects/cell_list.h"
#include "objects/runner.h"

namespace gladder::life {

/// Cells that recur when nothing disturbs them.
struct RecurringPart {
  Pattern cells;
  Recurrence recurrence;
};

/// The same as lists, one for each generation of the period.
struct Cycle {
  std::vector<Cells> phases;
  Recurrence motion;
};

/// The shortest recurrence of a pattern of any size, if it has one within `most` generations.
[[nodiscard]] std::optional<Recurrence> find_recurrence(PatternRunner& runner,
                                                        const Pattern& pattern, std::int64_t most);

/// The same for a small pattern whose phases are all wanted, so that none can be skipped.
[[nodiscard]] std::optional<Cycle> find_cycle(PatternRunner& runner, const Cells& cells,
                                              std::int64_t most);

/// The cells of a part at any generation, earlier or later.
[[nodiscard]] Pattern part_at(PatternRunner& runner, const RecurringPart& part,
                              const BigInt& generation);

}  // namespace gladder::life
