#pragma once

// From what a user types to an entry of `well_known_rules`.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/life/rule.h"

namespace gladder::life {

/// The entries that `name` may mean: the one that is spelled just so, or else those that differ
/// from it only in case, blanks and the punctuation of prose.
[[nodiscard]] std::vector<NamedRule> rules_named(std::string_view name);

/// The rule that `name` means, or else `name` itself. Throws InputError, giving just the cause, if
/// it could mean several.
[[nodiscard]] std::string_view spelling_for_name(std::string_view name);

/// Whether it names one of `described_rules`.
[[nodiscard]] bool is_described_name(std::string_view name);
/// Whether a text is one of the community's names, or starts with one as "LeapLifeHistory" does.
[[nodiscard]] bool starts_with_community_name(std::string_view text);

/// The known names nearest to an unknown one, as "'Maze' or 'Move'"; empty if none is near.
[[nodiscard]] std::string nearest_rule_names(std::string_view name);

/// The first entries of `well_known_rules`, which have descriptions. The rest are the community's.
[[nodiscard]] std::span<const NamedRule> described_rules();

/// A line for each of the community's names: the name, a tab and the rule.
[[nodiscard]] std::string_view community_names_table();

}  // namespace gladder::life
