#pragma once

#include <cstdint>
#include <functional>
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
  /// Whether the first phase is at an odd generation, which matters if two steps take turns.
  bool starts_odd = false;

  [[nodiscard]] bool is_odd_at(std::size_t time) const { return starts_odd != (time % 2 == 1); }
};

/// The period of any process, if it is at most about `most` steps. `hash_after` takes the process
/// so many steps further and returns a hash of its state. It is called about 2√most times.
[[nodiscard]] std::optional<std::int64_t> find_period(
    std::int64_t most, const std::function<std::uint64_t(std::int64_t steps)>& hash_after);

/// Nullopt unless `later`, a later generation of the pattern, is the same again.
[[nodiscard]] std::optional<Recurrence> recurrence_between(const Automaton& automaton,
                                                           const Pattern& pattern,
                                                           const Pattern& later);

/// The shortest recurrence of a pattern of any size, if it has one within `most` generations.
[[nodiscard]] std::optional<Recurrence> find_recurrence(PatternRunner& runner,
                                                        const Pattern& pattern, std::int64_t most);

/// The same for a small pattern whose phases are all wanted, so that none can be skipped.
[[nodiscard]] std::optional<Cycle> find_cycle(PatternRunner& runner, const Cells& cells,
                                              std::int64_t most, bool is_odd = false);

/// The cells of a part at any generation, earlier or later.
[[nodiscard]] Pattern part_at(PatternRunner& runner, const RecurringPart& part,
                              const BigInt& generation);

}  // namespace gladder::life
