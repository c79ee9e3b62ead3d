#pragma once

// Wolfram's one-dimensional rules, drawn down the plane: live cells stay, and a dead cell is born
// according to the three cells above it.

#include <optional>
#include <string_view>

#include "rule/square.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_wolfram(std::string_view text);

/// The number of the Wolfram rule with this table, if there is one.
[[nodiscard]] std::optional<unsigned> wolfram_number_of(const SquareTable& lives);

}  // namespace gladder::life
