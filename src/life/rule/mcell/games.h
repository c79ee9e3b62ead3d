#pragma once

// Each of these reads what follows #RULE, and throws InputError if that is wrong. A rule that
// another family can spell gets that name. The rest are named `word` and then their own spelling.

#include <algorithm>
#include <string_view>

#include "rule/definition.h"
#include "rule/scanner.h"

namespace gladder::life::mcell {

[[nodiscard]] RuleDefinition parse_vote(std::string_view word, std::string_view text);
[[nodiscard]] RuleDefinition parse_weighted_life(std::string_view word, std::string_view text);
[[nodiscard]] RuleDefinition parse_general_binary(std::string_view word, std::string_view text);

[[nodiscard]] RuleDefinition parse_weighted_generations(std::string_view word,
                                                        std::string_view text);
[[nodiscard]] RuleDefinition parse_rules_table(std::string_view word, std::string_view text);
[[nodiscard]] RuleDefinition parse_neumann_binary(std::string_view word, std::string_view text);
[[nodiscard]] RuleDefinition parse_cyclic(std::string_view word, std::string_view text);
[[nodiscard]] RuleDefinition parse_blocks(std::string_view word, std::string_view text);

[[nodiscard]] RuleDefinition parse_row_binary(std::string_view word, std::string_view text);
[[nodiscard]] RuleDefinition parse_row_totalistic(std::string_view word, std::string_view text);

/// A rules table starts with three settings, and then has ten entries for each state.
inline constexpr int kTableSettings = 3;
inline constexpr int kEntriesForState = 10;

/// A count under 3 means two states.
[[nodiscard]] inline int states_from(std::string_view text) {
  return std::max(number_from(0, kMaxStates, "the number of states", text), 2);
}

[[noreturn]] void refuse_item(std::string_view item, std::string_view example);

}  // namespace gladder::life::mcell
