// A rule's spelling and its grid, on one line, or else a rule file.

#include "gladder/life/document.h"
#include "gladder/life/simulation.h"
#include "harness.h"
#include "rule/behaviour.h"
#include "rule/definition.h"
#include "targets.h"

namespace gladder::fuzz {
namespace {

life::Pattern after_one_step(const life::Rule& rule, life::Engine engine) {
  std::vector<life::State> cells(100);
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = i * i * i % 11 % rule.states();
  life::Simulation simulation(life::Pattern::from_window(cells, 10), rule,
                              life::Topology::board({0, 0, 9, 9}, life::Edges::torus),
                              {.engine = engine, .threads = 1});
  simulation.advance(1);
  return simulation.pattern();
}

void require_same_rule(const life::Rule& rule, const life::Rule& copy) {
  require(copy.name() == rule.name() && copy.states() == rule.states(), "the name is canonical");
  if (life::reach_of(life::RuleDefinition::of(rule)) > 6) return;
  require(
      after_one_step(rule, life::Engine::reference) == after_one_step(copy, life::Engine::dense),
      "the rule does the same when it is read again");
}

}  // namespace

void fuzz_rule(std::string_view input) {
  if (input.find('\n') != input.npos) {
    const auto rule = unless_refused([&] { return life::Rule::from_file_text(input); });
    if (!rule) return;
    require_same_rule(*rule, life::Rule::from_file_text(life::RuleDefinition::of(*rule).file_text));
    return;
  }
  const std::size_t colon = input.find(':');
  if (const auto rule = unless_refused([&] { return life::Rule::parse(input.substr(0, colon)); })) {
    require_same_rule(*rule, life::Rule::parse(rule->name()));
  }
  if (colon == input.npos) return;
  const auto grid = unless_refused([&] { return life::Topology::parse(input.substr(colon + 1)); });
  if (grid && grid->edges() != life::Edges::plane) {
    require(life::Topology::parse(grid->suffix().substr(1)) == *grid, "the suffix is canonical");
  }
}

}  // namespace gladder::fuzz
