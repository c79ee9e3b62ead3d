#pragma once

// Any two-state rule on a 3×3 square, as its whole table in base64.
//
// The bits of the table's index are the cells in reading order. The exception is a plain two-state
// hexagonal MAP, whose order is S SE W C E NW N. So the same 22 characters mean the mirror image
// when a number of states or a suffix such as History follows them, as they do in Golly.

#include <optional>
#include <string>
#include <string_view>

#include "rule/square.h"

namespace gladder::life {

/// "MAP" and the table, which "/n" may follow for Generations.
[[nodiscard]] std::optional<RuleDefinition> parse_map(std::string_view text);

/// "MAP" and the table in reading order, with nothing after it but "=="; otherwise nullopt.
[[nodiscard]] std::optional<SpelledSquare> read_map(std::string_view text);

/// As a two-state rule, on the smallest neighbourhood that holds it.
[[nodiscard]] std::string spell_map(const SquareTable& lives);
/// In reading order, on `cells`, which must hold the rule.
[[nodiscard]] std::string spell_map_on(const SquareTable& lives, unsigned cells);

/// A hexagonal rule reflected in its row: N changes places with SE, and NW with S.
[[nodiscard]] SquareTable mirrored_hexagon(const SquareTable& lives);

}  // namespace gladder::life
