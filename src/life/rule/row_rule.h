#pragma once

// What the one-dimensional families share. On a grid of one row, such a rule changes that row in
// place. On a higher grid it draws each generation below the last, as MCell does.

#include <string>
#include <vector>

#include "rule/definition.h"

namespace gladder::life {

/// `row` has weights only in its middle row.
[[nodiscard]] RuleDefinition define_row_rule(std::string name, RangeTransition row);

/// The rule whose table is `lives`: entry i is for the 2 × `reach` + 1 cells that spell i in
/// binary, with the leftmost as the highest bit.
[[nodiscard]] RangeTransition row_with_table(int reach, const std::vector<bool>& lives);

[[nodiscard]] bool is_one_dimensional(const Rule& rule);

}  // namespace gladder::life
