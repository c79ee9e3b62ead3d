#include "rule/lookup.h"

#include <fmt/format.h>

#include <cstdlib>

#include "gladder/error.h"
#include "read_budget.h"
#include "rule/file/rule_file.h"
#include "rule/jvn/jvn.h"
#include "rule/registry.h"
#include "rule/scanner.h"
#include "text_input.h"

namespace gladder::life {
namespace {

void add_folders_from_environment(RuleSources& sources) {
  const char* list = std::getenv("GLADDER_RULES");
  for (const auto folder : split(list != nullptr ? list : "", ":")) {
    sources.folders.emplace_back(folder);
  }
}

void add_folders_of_golly(RuleSources& sources) {
  if (const char* home = std::getenv("HOME")) {
    sources.folders.push_back(std::filesystem::path(home) / ".golly/Rules");
  }
  sources.folders.emplace_back("/usr/local/share/golly/Rules");
  sources.folders.emplace_back("/usr/share/golly/Rules");
}

/// Golly's name for a rule's file. It also keeps a name in a pattern from reaching other folders.
std::string file_stem_of_rule(std::string_view text) {
  std::string stem(jvn_name_of(text).value_or(text));
  std::replace_if(stem.begin(), stem.end(), [](char c) { return c == '/' || c == '\\'; }, '_');
  return stem;
}

std::optional<RuleText> find_rule_text(const std::string& file_name, const RuleSources& sources) {
  if (const auto found = sources.enclosed.find(file_name); found != sources.enclosed.end()) {
    return found->second;
  }
  for (const auto& folder : sources.folders) {
    const std::filesystem::path path = folder / file_name;
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
    ReadBudget budget(path.string(), sources.context);
    return RuleText{read_text(path, budget), budget.name()};
  }
  return std::nullopt;
}

std::optional<RuleDefinition> load_rule_file(const std::string& stem, const RuleSources& sources) {
  for (const char* extension : {".rule", ".RULE", ".table", ".tree"}) {
    const auto file = find_rule_text(stem + extension, sources);
    if (!file) continue;
    ReadBudget budget(file->place, sources.context);
    RuleDefinition rule = parse_rule_file(file->text, stem, budget);
    rule.is_enclosed = sources.enclosed.contains(stem + extension);
    if (const std::size_t dash = stem.rfind('-'); rule.colours.empty() && dash != stem.npos) {
      if (const auto shared = find_rule_text(stem.substr(0, dash) + "-shared.rule", sources)) {
        rule.colours = parse_rule_colours(shared->text, states_of(rule.transition));
      }
    }
    return rule;
  }
  return std::nullopt;
}

InputError missing_rule_error(std::string_view text, const RuleSources& sources) {
  std::string places = sources.enclosed.empty() ? "" : "the pattern's own file";
  for (const auto& folder : sources.folders) {
    places += (places.empty() ? "" : ", ") + folder.string();
  }
  const std::string search = fmt::format(
      "there is no {}.rule in {}; put that file beside the pattern or in $GLADDER_RULES, or name "
      "its folder",
      excerpt(file_stem_of_rule(text)), places);
  if (text.find_first_of("/,") != std::string_view::npos) {
    return InputError(fmt::format(
        "unknown rule '{}'; write it like B3/S23, or give a well-known name", excerpt(text)));
  }
  return {fmt::format("unknown rule '{}': it is no well-known name, and {}", excerpt(text), search),
          Remedy::rule_folder};
}

}  // namespace

Rule find_rule(std::string_view text, const RuleSources& sources) {
  text = trim(text);
  if (text.empty()) throw InputError("the rule is empty; write it like B3/S23");

  // A text that looks like a faulty spelling may still be the name of a file.
  std::optional<RuleDefinition> built_in;
  std::string fault;
  try {
    built_in = parse_built_in_rule(text);
  } catch (const InputError& error) {
    fault = fmt::format("rule '{}': {}", excerpt(text), error.what());
  }
  if (built_in && !built_in->yields_to_file && find_well_known_rule(text) == nullptr) {
    return std::move(*built_in).to_rule();
  }

  // The user's own file of a well-known name wins over ours, and ours over Golly's slower one.
  RuleSources all = sources;
  add_folders_from_environment(all);
  if (!built_in) add_folders_of_golly(all);
  if (auto rule = load_rule_file(file_stem_of_rule(text), all)) return std::move(*rule).to_rule();
  if (built_in) return std::move(*built_in).to_rule();
  throw fault.empty() ? missing_rule_error(text, all) : InputError(fault);
}

bool names_rule_file(std::string_view text) { return lower_case(text).ends_with(".rule"); }

Rule find_rule_at(const std::filesystem::path& file, RuleSources sources) {
  sources.folders.insert(sources.folders.begin(),
                         file.has_parent_path() ? file.parent_path() : ".");
  return find_rule(file.stem().string(), sources);
}

Rule Rule::parse(std::string_view text, const std::vector<std::filesystem::path>& folders) {
  return find_rule(text, {{}, folders});
}

Rule Rule::from_file_text(std::string_view text, std::string_view file_name) {
  ReadBudget budget(file_name);
  RuleDefinition rule = parse_rule_file(decode_text(std::string(text), budget), "", budget);
  rule.is_enclosed = true;
  return std::move(rule).to_rule();
}

}  // namespace gladder::life
