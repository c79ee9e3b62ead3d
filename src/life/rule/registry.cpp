#include "rule/registry.h"

#include <array>

#include "rule/generations/generations.h"
#include "rule/history/history.h"
#include "rule/life_like/life_like.h"
#include "rule/map/map.h"
#include "rule/range/range.h"
#include "rule/scanner.h"
#include "rule/wireworld/wireworld.h"
#include "rule/wolfram/wolfram.h"

namespace gladder::life {
namespace {

// Each returns nullopt for a text that is not of its form. The first to know the form decides.
constexpr std::array kRuleFamilies = {
    parse_history,      //
    parse_map,          //
    parse_life_like,    //
    parse_generations,  //
    parse_wolfram,      //
    parse_range_rule,   //
    parse_wireworld,    //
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

std::optional<RuleDefinition> parse_built_in_rule(std::string_view text) {
  if (text.find('/') == std::string_view::npos) {
    const std::string essence = essence_of_name(text);
    for (const NamedRule& known : well_known_rules()) {
      if (essence_of_name(known.name) == essence) text = known.spelling;
    }
  }
  std::string spelling(text);
  std::erase(spelling, ' ');
  for (const auto parse : kRuleFamilies) {
    if (auto definition = parse(spelling)) return definition;
  }
  return std::nullopt;
}

}  // namespace gladder::life
