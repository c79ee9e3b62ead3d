#pragma once

// Von Neumann's rule for self-replicating machines, JvN29, and its extensions Nobili32 and
// Hutton32.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_jvn(std::string_view text);

/// The present name of the rule that `text` means, in any case or by its former name.
[[nodiscard]] std::optional<std::string_view> jvn_name_of(std::string_view text);

}  // namespace gladder::life
