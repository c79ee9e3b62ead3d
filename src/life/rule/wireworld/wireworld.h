#pragma once

// Silverman's WireWorld, built in so that its circuits open where Golly is not installed.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_wireworld(std::string_view text);

}  // namespace gladder::life
