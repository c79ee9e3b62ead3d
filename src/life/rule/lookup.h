#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/rule.h"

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

/// As `Rule::parse`.
[[nodiscard]] Rule find_rule(std::string_view text, const RuleSources& sources);

/// Whether a user means a path by this text, as by "rules/My.rule" or "My.table".
[[nodiscard]] bool names_rule_file(std::string_view text);
/// The rule in that very file. One with no folder in its path may also lie among `sources`.
[[nodiscard]] Rule find_rule_at(const std::filesystem::path& file, RuleSources sources);

}  // namespace gladder::life
