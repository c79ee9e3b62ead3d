#pragma once

// A two-state rule with more states that record and mark: LifeHistory, B36/S23Super. Super has 26
// states, and History is the first 7 of them.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_history(std::string_view text);
[[nodiscard]] std::optional<RuleDefinition> parse_super(std::string_view text);

}  // namespace gladder::life
