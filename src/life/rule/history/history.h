#pragma once

// Any two-state rule with five more states that record and mark: LifeHistory, B36/S23History.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_history(std::string_view text);

}  // namespace gladder::life
