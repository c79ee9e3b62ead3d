#include "rule/alternating/alternating.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "gladder/error.h"
#include "rule/base_rule.h"
#include "rule/behaviour.h"
#include "rule/registry.h"
#include "rule/scanner.h"
#include "text_input.h"

namespace gladder::life {
namespace {

RuleDefinition parse_turn(std::string_view text) {
  std::optional<RuleDefinition> rule = parse_built_in_rule(text);
  if (!rule) {
    throw InputError(
        fmt::format("'{}' is no built-in rule; write two like B3/S23|B36/S125", excerpt(text)));
  }
  if (rule->odd_transition || rule->tiling == Tiling::blocks || rule->on_one_row ||
      rule->offset != Parity{} || background_of(*rule) != Background::dead) {
    throw InputError(
        fmt::format("{} cannot alternate: that takes two rules without B0 that are "
                    "neither alternating, Margolus nor one-dimensional",
                    excerpt(text)));
  }
  return std::move(*rule);
}

}  // namespace

std::optional<RuleDefinition> parse_alternating(std::string_view text) {
  const std::size_t bar = text.find('|');
  if (bar == std::string_view::npos) return std::nullopt;
  if (bar != text.rfind('|')) throw InputError("only two rules can alternate");
  std::string first_text(text.substr(0, bar));
  // LifeViewer writes such a suffix once, for both.
  for (const std::string_view suffix : kSuffixesInLowerCase) {
    if (lower_case(text).ends_with(suffix) && !lower_case(first_text).ends_with(suffix)) {
      first_text += suffix;
    }
  }
  RuleDefinition first = parse_turn(first_text);
  RuleDefinition second = parse_turn(text.substr(bar + 1));
  const auto likeness = [](const RuleDefinition& rule) {
    return std::tuple(rule.transition.index(), states_of(rule.transition), reach_of(rule),
                      rule.tiling, rule.tiles_from_frame, rule.beyond_edge);
  };
  if (likeness(first) != likeness(second)) {
    throw InputError("two rules that alternate need the same family, states and range");
  }
  if (first.name == second.name) return first;

  first.name_from_odd = fmt::format("{}|{}", second.name, first.name);
  first.name = fmt::format("{}|{}", first.name, second.name);
  first.name_in_files.clear();
  first.odd_transition = std::move(second.transition);
  first.needs_plain_edges |= second.needs_plain_edges;
  first.least_side = std::max(first.least_side, second.least_side);
  return first;
}

}  // namespace gladder::life
