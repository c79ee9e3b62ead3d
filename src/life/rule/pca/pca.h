#pragma once

// Partitioned cellular automata: "2PCA4," and 16 numbers. A cell has four particles, one bit each,
// that are about to leave in the four directions. The table turns those that arrive into a state.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_pca(std::string_view text);

}  // namespace gladder::life
