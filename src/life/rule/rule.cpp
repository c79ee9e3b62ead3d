#include "gladder/life/rule.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "rule/definition.h"
#include "rule/life_like/life_like.h"

namespace gladder::life {

Rule::Rule() {
  static const Rule life = parse_life_like("B3/S23").value().to_rule();
  definition_ = life.definition_;
}

Rule::Rule(std::shared_ptr<const RuleDefinition> definition) : definition_(std::move(definition)) {}

const std::string& Rule::name() const { return definition_->name; }

int Rule::states() const { return states_of(definition_->transition); }

std::optional<Colour> Rule::colour(State state) const {
  const auto found = definition_->colours.find(state);
  if (found == definition_->colours.end()) return std::nullopt;
  return found->second;
}

const RuleDefinition& RuleDefinition::of(const Rule& rule) { return *rule.definition_; }

Rule RuleDefinition::to_rule() && {
  return Rule(std::make_shared<const RuleDefinition>(std::move(*this)));
}

const Transition& transition_of(const Rule& rule) { return RuleDefinition::of(rule).transition; }

int states_of(const Transition& transition) {
  return std::visit([](const auto& form) { return form.states; }, transition);
}

bool has_b0(const Rule& rule) {
  const Transition& transition = transition_of(rule);
  if (const auto* square = std::get_if<SquareTransition>(&transition)) return square->lives[0];
  const auto* range = std::get_if<RangeTransition>(&transition);
  return range != nullptr && !range->birth.empty() && range->birth.front().low == 0;
}

void require_finite_births(const Rule& rule, const Topology& topology) {
  if (std::holds_alternative<RangeTransition>(transition_of(rule)) && has_b0(rule) &&
      (topology.width() == 0 || topology.height() == 0)) {
    throw InputError(fmt::format(
        "rule {} has B0, so it would fill an infinite grid; give it a bounded one, as in :T100,100",
        rule.name()));
  }
}

}  // namespace gladder::life
