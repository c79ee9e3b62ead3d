#pragma once

// Rules that replace blocks of 2×2 cells: M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_margolus(std::string_view text);

/// Reads 16 blocks, split by commas or semicolons. Throws InputError.
[[nodiscard]] BlockTransition read_blocks(std::string_view list);
/// With cells that are literal, and no name as yet.
[[nodiscard]] RuleDefinition define_block_rule(const BlockTransition& blocks);

}  // namespace gladder::life
