#pragma once

// The games of Mirek's Cellebration (MCell) that Golly lacks. A rule is spelled as a word for its
// game, a comma, and what MCell has after #RULE: "Vote,46789". Some need no such word.

#include <optional>
#include <string>
#include <string_view>

#include "rule/definition.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_mcell_game(std::string_view text);

/// A rule as an MCell file gives it, after #GAME and #RULE.
struct MCellRule {
  std::string game;
  std::string rule;
};

/// How Gladder spells it, in a file whose cells go up to `highest_state`. Throws InputError for a
/// game that is not supported.
[[nodiscard]] std::string spelling_of(const MCellRule& given, int highest_state);
/// The other way, for a canonical spelling; nullopt if it is of none of these games.
[[nodiscard]] std::optional<MCellRule> as_mcell_rule(std::string_view name);

}  // namespace gladder::life
