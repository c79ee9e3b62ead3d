#include "gladder/life/automaton.h"

#include <fmt/format.h>

#include <utility>

#include "gladder/error.h"
#include "rule/behaviour.h"
#include "rule/definition.h"
#include "rule/digest.h"
#include "rule/lookup.h"
#include "rule/pairing.h"

namespace gladder::life {

Automaton::Automaton(Rule rule, Topology topology)
    : rule_(std::move(rule)), topology_(std::move(topology)) {
  require_suitable_edges(rule_, topology_);
  if (fills_empty_space() && (topology_.width() == 0 || topology_.height() == 0)) {
    throw InputError(
        fmt::format("{} fills empty space, so it needs a bounded grid, such as :T100,100", name()));
  }
}

Automaton Automaton::parse(std::string_view text,
                           const std::vector<std::filesystem::path>& folders) {
  if (names_rule_file(text)) return Automaton(find_rule_at(text, {{}, folders}));
  const RuleAndGrid spelled = split_at_suffix(text);
  Rule rule = Rule::parse(spelled.rule, folders);
  Topology grid = fitted_to_rule(spelled.grid(), rule);
  return Automaton(std::move(rule), std::move(grid));
}

std::string Automaton::name() const {
  return rule_.name() + (topology_.is_literal() ? "" : topology_.suffix());
}

int Automaton::reach() const { return reach_of(rule_); }

std::vector<Isometry> Automaton::symmetries() const { return symmetries_of(rule_); }

int Automaton::period_in_time() const {
  // Cells that are kept as differences from such a background follow two rules in turn.
  const bool alternates = background() == Background::alternating && !fills_empty_space();
  return alternates ? 2 : 1;
}

int Automaton::period_in_space() const { return RuleDefinition::of(rule_).period_in_space; }

Background Automaton::background() const { return background_of(rule_); }

bool Automaton::fills_empty_space() const {
  return background() != Background::dead &&
         (topology_.is_literal() || form_of(rule_) == RuleForm::range);
}

std::string Automaton::digest() const {
  const std::uint64_t with_grid = digest_with(digest_of(rule_), topology_.suffix());
  return fmt::format("{:016x}", digest_with(with_grid, fills_empty_space() ? 1 : 0));
}

}  // namespace gladder::life
