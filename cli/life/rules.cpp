#include <fmt/format.h>

#include <iostream>

#include "gladder/life/rule.h"
#include "gladder/record.h"
#include "life/commands.h"
#include "output.h"

namespace gladder::cli {
namespace {

constexpr std::string_view kRuleSpellings = R"(
Any other rule can be spelled out:
  B36/S23   B2/S34H   B2/S013V     birth and survival; hexagonal; von Neumann
  B2-a/S12   MAP...   W110         isotropic; any 3x3 rule; Wolfram
  345/2/4   B36/S23History         Generations; with a trail
  R5,C0,M1,S34..58,B34..45,NM      Larger than Life
  R2,C2,S5-8,11,B7-8               HROT
  Name                             the file Name.rule
A suffix bounds the grid: :P30,20  :T30,20  :T30+5,20  :T0,20  :K30*,20  :C30,20  :S30
)";

Exit list_life_rules(const Arguments& arguments) {
  const bool as_json = arguments.has("--json");
  const bool is_summary = !as_json && !arguments.has("WORD") && !arguments.has("--all");
  const auto rules = life::search_well_known_rules(arguments.text("WORD").value_or(""));
  int left_out = 0;
  for (const auto& [name, spelling, description] : rules) {
    if (as_json) {
      std::cout
          << Record{{"name", name}, {"rule", spelling}, {"description", description}}.to_json()
          << '\n';
    } else if (!description.empty()) {
      std::cout << fmt::format("{:<20}{:<32}{}\n", name, spelling, description);
    } else if (is_summary) {
      ++left_out;
    } else {
      std::cout << fmt::format("{:<18}  {}\n", name, spelling);
    }
  }
  if (is_summary) {
    std::cout << fmt::format(
        "\n`gladder life rules WORD` searches these and {} more names; --all lists them.\n",
        left_out);
    std::cout << kRuleSpellings;
  }
  if (!rules.empty()) return Exit::kAnswer;
  note("no rule has a name like that");
  return Exit::kNone;
}

}  // namespace

Command life_rules_command() {
  return {"rules",
          "List the rules that are known by name",
          {{"[WORD]", "Search for a part of a name, or for a rule such as B36/S23"},
           {"--all", "List all of the community's names, not just the best known"},
           {"--json", "Print one JSON object for each rule"}},
          {"gladder life rules", "gladder life rules snow"},
          list_life_rules};
}

}  // namespace gladder::cli
