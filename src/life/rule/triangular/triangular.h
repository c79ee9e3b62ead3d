#pragma once

// LifeViewer's rules on triangles, such as B45/S34L, and on the tripod of hexagons, B2/S1HT.

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_triangular(std::string_view text);

}  // namespace gladder::life
