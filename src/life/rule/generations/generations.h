#pragma once

// Rules whose dying cells pass through further states: 345/2/4, B2/S345/C4, g4b2s345.

#include <cstdint>
#include <optional>
#include <string_view>

#include "rule/square.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_generations(std::string_view text);

/// Throws InputError unless there are 2 to 256 states, and for B0 with more than two.
[[nodiscard]] RuleDefinition define_generations(const SquareTable& lives, std::int64_t states);

}  // namespace gladder::life
