#pragma once

// What a rule does, worked out from its transition. Outside the rules' own folder, only the
// engines' kernels read a transition; everything else asks here, or asks an Automaton.

#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "gladder/life/automaton.h"

namespace gladder::life {

/// Which kernels run a rule, in the order of `Transition`.
enum class RuleForm { square, range, diagram };

[[nodiscard]] RuleForm form_of(const Rule& rule);
[[nodiscard]] int reach_of(const Rule& rule);
[[nodiscard]] Background background_of(const Rule& rule);
[[nodiscard]] std::vector<Isometry> symmetries_of(const Rule& rule);

/// For a rule on the 3×3 square: whether the middle is in state 1 next, for each square of cells in
/// states 0 and 1. The index is NW N NE W C E SW S SE, with NW as the highest bit.
[[nodiscard]] std::optional<std::bitset<512>> square_table_of(const Rule& rule);

}  // namespace gladder::life
