#pragma once

// Golly's rule files: sections that open with @RULE, @TABLE, @TREE or @COLORS.

#include <map>
#include <optional>
#include <string_view>

#include "read_budget.h"
#include "rule/definition.h"
#include "text_input.h"

namespace gladder::life {

/// Also takes the bare table or tree of an old file. If `name` is empty, the @RULE line gives it.
[[nodiscard]] RuleDefinition parse_rule_file(std::string_view text, std::string_view name,
                                             ReadBudget& budget);
[[nodiscard]] std::map<State, Colour> parse_rule_colours(std::string_view text, int states);

/// The next line of a section that is not blank, without its comment; nullopt at the section's end.
[[nodiscard]] std::optional<std::string_view> next_section_line(LineReader& lines);
/// The number in `field`. Fails at the current line unless it is from `low` to `high`.
[[nodiscard]] int section_number(const LineReader& lines, std::string_view field,
                                 std::string_view what, int low, int high);

/// Each reads from `lines` to the end of the section.
[[nodiscard]] Transition parse_table_section(LineReader lines);
[[nodiscard]] TreeTransition parse_tree_section(LineReader lines);

}  // namespace gladder::life
