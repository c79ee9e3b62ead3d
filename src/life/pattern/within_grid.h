#pragma once

// Whether a pattern's cells lie on a grid. Reading, running and writing all go by this.

#include "gladder/life/pattern.h"
#include "gladder/life/topology.h"

namespace gladder::life {

[[nodiscard]] Pattern cells_within(const Pattern& pattern, const Topology& grid);
[[nodiscard]] BigInt count_outside(const Pattern& pattern, const Topology& grid);
/// Throws InputError if any cell lies outside.
void require_within(const Pattern& pattern, const Topology& grid);

}  // namespace gladder::life
