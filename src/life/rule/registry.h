#pragma once

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

/// The rule that `text` spells or names without the help of a file, or nullopt if there is none.
/// Throws InputError, giving just the cause, if it is of some family's form but wrong.
[[nodiscard]] std::optional<RuleDefinition> parse_built_in_rule(std::string_view text);

}  // namespace gladder::life
