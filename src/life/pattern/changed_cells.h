#pragma once

#include "gladder/life/pattern.h"

namespace gladder::life {

/// As `a ^ b`, but also with the cells that are live in both and differ in state.
[[nodiscard]] Pattern changed_cells(const Pattern& a, const Pattern& b);

}  // namespace gladder::life
