#pragma once

// What a pattern is made of: still lifes, oscillators and spaceships.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/automaton.h"
#include "gladder/life/pattern.h"

namespace gladder::life {

/// A pattern is itself again after `period` generations, moved by (dx, dy).
struct Recurrence {
  std::int64_t period = 1;
  std::int64_t dx = 0;
  std::int64_t dy = 0;

  [[nodiscard]] bool moves() const { return dx != 0 || dy != 0; }
  friend bool operator==(const Recurrence&, const Recurrence&) = default;
};

/// A part of a pattern.
struct Object {
  /// Where they are in the pattern.
  Pattern cells;
  /// Both are unset for a part that does not recur on its own.
  std::optional<Recurrence> recurrence = {};
  std::optional<std::string> apgcode = {};
};

struct ObjectOptions {
  /// What takes longer than this to recur is taken not to. From 1 to 2^40.
  std::int64_t longest_period = 4096;
};

/// The shortest recurrence of the whole pattern, if it has one. Throws as Simulation does.
[[nodiscard]] std::optional<Recurrence> find_recurrence(const Pattern& pattern,
                                                        const Automaton& automaton = {},
                                                        const ObjectOptions& options = {},
                                                        const Context& context = {});

/// Splits a pattern as a census splits ash: into the smallest parts that would do the same on their
/// own. Each live cell is in one part, and the parts are in the reading order of their first cells.
///
/// Throws InputError unless the automaton has two states, lacks B0 and is on the unbounded plane.
[[nodiscard]] std::vector<Object> find_objects(const Pattern& pattern,
                                               const Automaton& automaton = {},
                                               const ObjectOptions& options = {},
                                               const Context& context = {});

}  // namespace gladder::life
