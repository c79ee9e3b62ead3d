#pragma once

// Rules that count the live cells within a range: Larger than Life (R5,C0,M1,S34..58,B34..45,NM or
// 5,34,45,34,58) and HROT (R2,C2,S5-8,11,B7-8).

#include <optional>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

inline constexpr int kLongestRange = 500;

[[nodiscard]] std::optional<RuleDefinition> parse_range_rule(std::string_view text);

/// How Golly 5 goes wrong with a range rule on this grid, as a clause; empty if it does not.
[[nodiscard]] std::string_view misreading_by_golly(const Rule& rule, const Topology& grid);

}  // namespace gladder::life
