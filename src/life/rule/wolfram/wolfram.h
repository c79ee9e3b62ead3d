#pragma once

// Wolfram's 256 one-dimensional rules; see row_rule.h.
//
// On a grid of several rows, the even ones are drawn as Golly draws them: live cells stay, and a
// dead cell is born according to the three cells above it.

#include <optional>
#include <string_view>

#include "rule/square.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_wolfram(std::string_view text);

/// The number of the Wolfram rule that Golly draws with this table, if there is one.
[[nodiscard]] std::optional<unsigned> wolfram_number_of(const SquareTable& lives);

/// Files spell an even Wolfram rule on one row as a MAP, for Golly's sake. This turns that back,
/// and returns any other rule as it is.
[[nodiscard]] Rule as_wolfram_if_on_row(const Rule& rule, const Topology& grid);

}  // namespace gladder::life
