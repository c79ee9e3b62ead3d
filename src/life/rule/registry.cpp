#include "rule/registry.h"

#include <array>

#include "rule/generations/generations.h"
#include "rule/history/history.h"
#include "rule/investigator/investigator.h"
#include "rule/jvn/jvn.h"
#include "rule/life_like/life_like.h"
#include "rule/map/map.h"
#include "rule/none/none.h"
#include "rule/pca/pca.h"
#include "rule/range/range.h"
#include "rule/scanner.h"
#include "rule/wireworld/wireworld.h"
#include "rule/wolfram/wolfram.h"

namespace gladder::life {
namespace {

// Each returns nullopt for a text that is not of its form. The first to know the form decides.
constexpr std::array kRuleFamilies = {
    parse_history,       //
    parse_super,         //
    parse_investigator,  //
    parse_pca,           //
    parse_map,           //
    parse_life_like,     //
    parse_generations,   //
    parse_wolfram,       //
    parse_range_rule,    //
    parse_wireworld,     //
    parse_jvn,           //
    parse_none,          //
};

/// "Day & Night", "day-and-night" and "DayNight" all give "daynight".
std::string essence_of_name(std::string_view name) {
  std::string essence;
  for (const char c : lower_case(name)) {
    if (is_lower(c) || is_digit(c)) essence += c;
  }
  if (const std::size_t at = essence.find("and"); at != std::string::npos) essence.erase(at, 3);
  return essence;
}

}  // namespace

const NamedRule* find_well_known_rule(std::string_view name) {
  if (name.find('/') != std::string_view::npos) return nullptr;
  const std::string essence = essence_of_name(name);
  for (const NamedRule& known : well_known_rules()) {
    if (essence_of_name(known.name) == essence) return &known;
  }
  return nullptr;
}

std::optional<RuleDefinition> parse_built_in_rule(std::string_view text) {
  const NamedRule* known = find_well_known_rule(text);
  std::string spelling(known != nullptr ? known->spelling : text);
  std::erase(spelling, ' ');
  for (const auto parse : kRuleFamilies) {
    if (auto definition = parse(spelling)) return definition;
  }
  return std::nullopt;
}

}  // namespace gladder::life
