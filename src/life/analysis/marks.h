#pragma once

#include <optional>

#include "objects/runner.h"

namespace gladder::life {

/// The live cells of a History or Super pattern, and the two-state rule that they follow.
struct Unmarked {
  Automaton automaton;
  Pattern cells;
};

/// Nullopt under any other rule, or if the pattern is very large or has walls, which are more than
/// marks.
[[nodiscard]] std::optional<Unmarked> without_marks(PatternRunner& runner, const Pattern& pattern);

}  // namespace gladder::life
