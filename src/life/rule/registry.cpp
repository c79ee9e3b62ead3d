#include "rule/registry.h"

#include <array>

#include "rule/alternating/alternating.h"
#include "rule/generations/generations.h"
#include "rule/history/history.h"
#include "rule/investigator/investigator.h"
#include "rule/jvn/jvn.h"
#include "rule/life_like/life_like.h"
#include "rule/map/map.h"
#include "rule/margolus/margolus.h"
#include "rule/mcell/mcell.h"
#include "rule/names.h"
#include "rule/none/none.h"
#include "rule/pca/pca.h"
#include "rule/phase.h"
#include "rule/range/range.h"
#include "rule/triangular/triangular.h"
#include "rule/unsupported/unsupported.h"
#include "rule/wireworld/wireworld.h"
#include "rule/wolfram/wolfram.h"

namespace gladder::life {
namespace {

/// For a family that users may have run from a rule file of the same name, which then still wins.
template <std::optional<RuleDefinition> kParse(std::string_view)>
std::optional<RuleDefinition> after_files(std::string_view text) {
  std::optional<RuleDefinition> rule = kParse(text);
  if (rule) rule->yields_to_file = true;
  return rule;
}

// Each returns nullopt for a text that is not of its form. The first to know the form decides.
constexpr auto kRuleFamilies = std::to_array<std::optional<RuleDefinition> (*)(std::string_view)>({
    parse_offset_rule,                //
    parse_alternating,                //
    parse_history,                    //
    after_files<parse_super>,         //
    after_files<parse_investigator>,  //
    after_files<parse_pca>,           //
    parse_map,                        //
    parse_life_like,                  //
    parse_generations,                //
    after_files<parse_triangular>,    //
    parse_wolfram,                    //
    after_files<parse_margolus>,      //
    parse_mcell_game,                 //
    refuse_unsupported,               //
    parse_range_rule,                 //
    parse_wireworld,                  //
    parse_jvn,                        //
    parse_none,                       //
});

}  // namespace

std::optional<RuleDefinition> parse_built_in_rule(std::string_view text) {
  std::string spelling(spelling_for_name(text));
  std::erase(spelling, ' ');
  for (const auto parse : kRuleFamilies) {
    if (auto definition = parse(spelling)) return definition;
  }
  return std::nullopt;
}

}  // namespace gladder::life
