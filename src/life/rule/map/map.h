#pragma once

// Any two-state rule on a 3×3 square, as its whole table in base64.

#include <optional>
#include <string>
#include <string_view>

#include "rule/square.h"

namespace gladder::life {

/// "MAP" and the table, which "/n" may follow for Generations.
[[nodiscard]] std::optional<RuleDefinition> parse_map(std::string_view text);

/// On the smallest neighbourhood that holds the rule.
[[nodiscard]] std::string spell_map(const SquareTable& lives);

}  // namespace gladder::life
