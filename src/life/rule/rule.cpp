#include "gladder/life/rule.h"

#include "gladder/life/automaton.h"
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

const RuleDefinition& RuleDefinition::of(const Rule& rule, const Topology& grid) {
  const RuleDefinition& definition = of(rule);
  return grid.height() == 1 && definition.on_one_row ? *definition.on_one_row : definition;
}

const RuleDefinition& RuleDefinition::of(const Automaton& automaton) {
  return of(automaton.rule(), automaton.topology());
}

Rule RuleDefinition::to_rule() && {
  return Rule(std::make_shared<const RuleDefinition>(std::move(*this)));
}

int states_of(const Transition& transition) {
  return std::visit([](const auto& form) { return form.states; }, transition);
}

}  // namespace gladder::life
