#pragma once

// What a rule does, worked out from its transition. Outside the rules' own folder, only the
// engines' kernels read a transition; everything else asks here, or asks an Automaton.

#include <bitset>
#include <optional>
#include <vector>

#include "gladder/life/automaton.h"
#include "rule/definition.h"

namespace gladder::life {

/// Whether the rule is a table over the 3×3 square, or two in turn.
[[nodiscard]] bool is_square_rule(const RuleDefinition& rule);
/// Whether it is History, Super or Investigator.
[[nodiscard]] bool has_suffix(const RuleDefinition& rule);
/// Whether any states above 1 are those of Generations, which a dying cell passes in turn.
[[nodiscard]] bool has_decay(const RuleDefinition& rule);
/// Whether it was made for hexagons, or sees all six of their neighbours and no others.
[[nodiscard]] bool is_on_hexagons(const RuleDefinition& rule);
[[nodiscard]] int reach_of(const RuleDefinition& rule);
[[nodiscard]] Background background_of(const RuleDefinition& rule);
[[nodiscard]] std::vector<Isometry> symmetries_of(const RuleDefinition& rule);

/// The next state of a cell that sees only its own state.
[[nodiscard]] State next_in_uniform_space(const Transition& transition, State state);

/// For a rule on the 3×3 square that is the same at all times and places: whether the middle is in
/// state 1 next, for each square of cells in states 0 and 1. The index is NW N NE W C E SW S SE,
/// with NW as the highest bit.
[[nodiscard]] std::optional<std::bitset<512>> square_table_of(const RuleDefinition& rule);

}  // namespace gladder::life
