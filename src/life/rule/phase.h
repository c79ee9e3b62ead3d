#pragma once

// Rules that differ from place to place, as on triangles and blocks, or from step to step.
//
// A Rule counts places from the grid's corner and steps from generation 0. A file counts steps from
// its own generation, and some rules count places from its top-left cell. So reading and writing
// shift the rule, and a tiling that is left off the corner is spelled with a suffix such as "@1,0".

#include <cstddef>
#include <optional>
#include <string_view>

#include "gladder/life/automaton.h"
#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] Parity parity_between(const Point& from, const Point& to);

/// Where a cell lies in the rule's tiling: even and even at the top-left of a tile.
[[nodiscard]] Parity place_in_tiling(const Automaton& automaton, const Point& cell);

/// The rule that does the same if places are counted from `move` further on, and steps from one
/// later if `is_odd`. Shifting twice gives the first rule again.
[[nodiscard]] Rule shifted_rule(const Rule& rule, const Topology& grid, Parity move, bool is_odd);

/// Equal cells run alike if this is equal for their top-left corners and their generations.
[[nodiscard]] std::size_t phase_of(const Automaton& automaton, const Point& corner,
                                   const BigInt& generation);

/// A rule with a tiling, and then "@1,0", "@0,1" or "@1,1".
[[nodiscard]] std::optional<RuleDefinition> parse_offset_rule(std::string_view text);

}  // namespace gladder::life
