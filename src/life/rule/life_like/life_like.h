#pragma once

// Rules given as counts for birth and survival: B3/S23, 23/3, B2/S34H, B2-a/S12, B2o/S2m34H.

#include <optional>
#include <string>
#include <string_view>

#include "rule/square.h"

namespace gladder::life {

[[nodiscard]] std::optional<RuleDefinition> parse_life_like(std::string_view text);

struct CountLists {
  /// The neighbourhood that the suffix stands for.
  [[nodiscard]] unsigned cells() const;
  /// As a two-state rule.
  [[nodiscard]] std::string spelling() const;
  /// Golly reads such a rule only as a MAP.
  [[nodiscard]] bool has_hexagonal_letters() const;

  /// In lower case, such as "2-a3".
  std::string birth;
  std::string survival;
  /// "V", "H" or nothing.
  std::string suffix;
};

/// Finds the lists in a spelling; nullopt if it is not of this form.
[[nodiscard]] std::optional<CountLists> split_count_lists(std::string_view text);
/// Throws InputError for a count or a letter that the neighbourhood does not have.
[[nodiscard]] SquareTable table_of(const CountLists& lists);
/// The shortest lists that give this table, or nullopt if none do.
[[nodiscard]] std::optional<CountLists> count_lists_of(const SquareTable& lives);
/// The same, but only on the neighbourhood `cells`.
[[nodiscard]] std::optional<CountLists> count_lists_on(const SquareTable& lives, unsigned cells);

/// One who spells a rule with hexagonal letters gets them in files too, and not a MAP. A rule
/// file of that name comes first.
[[nodiscard]] RuleDefinition as_given_in(const CountLists& lists, RuleDefinition rule);

}  // namespace gladder::life
