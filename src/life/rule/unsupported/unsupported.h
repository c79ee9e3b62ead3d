#pragma once

// Families that other programs run and Gladder does not. They are refused by name, so that a user
// does not look for a misprint.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> refuse_unsupported(std::string_view text);

}  // namespace gladder::life
