#pragma once

// LifeViewer's rule for pictures: "none" has all 256 states, and no cell ever changes.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_none(std::string_view text);

}  // namespace gladder::life
