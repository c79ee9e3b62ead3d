#include "rule/lookup.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "gladder/error.h"
#include "read_budget.h"
#include "rule/file/rule_file.h"
#include "rule/jvn/jvn.h"
#include "rule/names.h"
#include "rule/pairing.h"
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
  for (const auto& golly : folders_of_golly()) sources.folders.push_back(golly / "Rules");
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

constexpr std::array<std::string_view, 4> kRuleExtensions = {".rule", ".RULE", ".table", ".tree"};

RuleDefinition compile_rule_file(const RuleText& file, const std::string& stem,
                                 const RuleSources& sources) {
  ReadBudget budget(file.place, sources.context);
  RuleDefinition rule = parse_rule_file(file.text, stem, budget);
  if (const std::size_t dash = stem.rfind('-'); rule.colours.empty() && dash != stem.npos) {
    if (const auto shared = find_rule_text(stem.substr(0, dash) + "-shared.rule", sources)) {
      rule.colours = parse_rule_colours(shared->text, states_of(rule.transition));
    }
  }
  return rule;
}

std::optional<RuleDefinition> load_rule_file(const std::string& stem, const RuleSources& sources) {
  for (const std::string_view extension : kRuleExtensions) {
    const std::string file_name = stem + std::string(extension);
    const auto file = find_rule_text(file_name, sources);
    if (!file) continue;
    RuleDefinition rule = compile_rule_file(*file, stem, sources);
    rule.is_enclosed = sources.enclosed.contains(file_name);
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
      "there is no {}.rule in {}; put that file in such a folder or in a zip with the pattern, or "
      "name its folder",
      excerpt(file_stem_of_rule(text)), places);
  const std::string nearest = nearest_rule_names(text);
  const std::string unknown =
      fmt::format("unknown rule '{}'{}", excerpt(text),
                  nearest.empty() ? "" : " (did you mean " + nearest + "?)");
  if (text.find_first_of("/,") != std::string_view::npos) {
    return InputError(unknown + "; write it like B3/S23, or give a well-known name");
  }
  return {fmt::format("{}: it is no well-known name, and {}", unknown, search),
          Remedy::rule_folder};
}

}  // namespace

std::vector<std::filesystem::path> folders_of_golly() {
  std::vector<std::filesystem::path> folders = {"/usr/local/share/golly", "/usr/share/golly"};
  if (const char* home = std::getenv("HOME"))
    folders.insert(folders.begin(), std::filesystem::path(home) / ".golly");
  return folders;
}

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
  const bool is_described = is_described_name(text);
  if (built_in && !built_in->yields_to_file && !is_described && !starts_with_community_name(text)) {
    return std::move(*built_in).to_rule();
  }

  // The user's own file of a well-known name wins over ours. So does one installed in Golly, where
  // "Sand" may be quite another rule, except for the few names whose meaning is settled.
  RuleSources all = sources;
  add_folders_from_environment(all);
  if (!is_described) add_folders_of_golly(all);
  if (auto rule = load_rule_file(file_stem_of_rule(text), all)) return std::move(*rule).to_rule();
  if (built_in) return std::move(*built_in).to_rule();
  throw fault.empty() ? missing_rule_error(text, all) : InputError(fault);
}

namespace {

bool names_rule_file(std::string_view text) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(kRuleExtensions, [&](auto end) { return lower.ends_with(end); });
}

Rule find_rule_at(const std::filesystem::path& file, RuleSources sources) {
  const std::string stem = file.stem().string();
  const bool is_section = lower_case(file.extension().string()) != ".rule";
  sources.folders.insert(sources.folders.begin(),
                         file.has_parent_path() ? file.parent_path() : ".");
  std::error_code ignored;
  const bool is_there = std::filesystem::is_regular_file(file, ignored);
  if (!is_there && !file.has_parent_path() && !is_section) return find_rule(stem, sources);

  add_folders_from_environment(sources);
  add_folders_of_golly(sources);
  const auto text =
      is_there || file.has_parent_path()
          ? find_rule_text(file.filename().string(), {{}, {sources.folders[0]}, sources.context})
          : find_rule_text(file.string(), sources);
  if (!text) throw InputError(fmt::format("{}: there is no such rule file", file.string()));
  RuleDefinition rule = compile_rule_file(*text, file_stem_of_rule(stem), sources);
  // The name alone would find a .rule file first, so a saved pattern must carry this one.
  rule.is_enclosed = is_section;
  return std::move(rule).to_rule();
}

}  // namespace

std::pair<Rule, Topology> find_rule_and_grid(std::string_view text, const RuleSources& sources) {
  // A path may hold colons of its own.
  const std::size_t end =
      names_rule_file(text) ? text.size() : std::min(text.rfind(':'), text.size());
  const bool is_path = names_rule_file(text.substr(0, end));
  const RuleAndGrid spelled =
      is_path ? RuleAndGrid{text.substr(0, end), text.substr(end)} : split_at_suffix(text);
  const Rule rule =
      is_path ? find_rule_at(spelled.rule, sources) : find_rule(spelled.rule, sources);
  return {rule, fitted_to_rule(spelled.grid(), rule)};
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
