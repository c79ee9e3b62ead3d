#pragma once

// Two rules that take steps in turn: B3/S23|B36/S125.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_alternating(std::string_view text);

}  // namespace gladder::life
