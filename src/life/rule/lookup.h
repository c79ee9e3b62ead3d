#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/rule.h"
#include "gladder/life/topology.h"

namespace gladder::life {

struct RuleText {
  std::string text;
  /// What messages call it.
  std::string place;
};

/// Where to look for a rule file before $GLADDER_RULES and Golly's folders.
struct RuleSources {
  /// Those that came inside a pattern or an archive, by file name.
  std::map<std::string, RuleText> enclosed;
  std::vector<std::filesystem::path> folders;
  /// Of the job that reads and compiles the file.
  Context context = {};
};

/// Where an installed Golly may keep its Rules and its Patterns, the user's own first.
[[nodiscard]] std::vector<std::filesystem::path> folders_of_golly();

/// As `Rule::parse`.
[[nodiscard]] Rule find_rule(std::string_view text, const RuleSources& sources);

/// What a user gives as a rule: a name, a spelling or the path of a .rule, .table or .tree file,
/// and then any grid suffix. The grid is fitted to the rule. Throws InputError.
[[nodiscard]] std::pair<Rule, Topology> find_rule_and_grid(std::string_view text,
                                                           const RuleSources& sources);

}  // namespace gladder::life
