#pragma once

// What lies behind the operators and methods of Pattern. With a `NodeSource`, each is a part of a
// job. All keep the generation of their first operand.

#include "gladder/life/automaton.h"
#include "gladder/life/pattern.h"
#include "pattern/node_source.h"

namespace gladder::life {

/// Which cells a set operation keeps, by where they are live.
struct Kept {
  bool only_first = false;
  bool only_second = false;
  bool both = false;
  bool both_in_other_states = false;
};

inline constexpr Kept kUnion = {.only_first = true, .only_second = true, .both = true};
inline constexpr Kept kDifference = {.only_first = true};
inline constexpr Kept kSymmetricDifference = {.only_first = true, .only_second = true};

/// The result shares with `a` all the squares that `b` does not touch.
[[nodiscard]] Pattern combine(const Pattern& a, const Pattern& b, Kept kept,
                              NodeSource* source = nullptr);
[[nodiscard]] Pattern crop(const Pattern& pattern, const Box& box, NodeSource* source = nullptr);
/// Turned or mirrored about the cell (0, 0).
[[nodiscard]] Pattern apply_isometry(const Pattern& pattern, Isometry isometry,
                                     NodeSource* source = nullptr);
/// The cells whose state is odd, in state 1. Under History and Super, those are the live ones.
[[nodiscard]] Pattern odd_cells(const Pattern& pattern, NodeSource* source = nullptr);

}  // namespace gladder::life
