#pragma once

// A two-state rule with 19 more states that stay in place and act on their neighbours:
// LifeInvestigator, B36/S23Investigator.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_investigator(std::string_view text);

}  // namespace gladder::life
