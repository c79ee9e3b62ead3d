// Tables that are too large to compile, against the diagrams of their smaller twins.

#include <gtest/gtest.h>

#include "gladder/life/simulation.h"
#include "life/engine/family_rules.h"
#include "life/engine/samples.h"
#include "rule/definition.h"

namespace gladder::life {
namespace {

bool is_compiled(const Rule& rule) {
  return std::holds_alternative<TreeTransition>(RuleDefinition::of(rule).transition);
}

Pattern after_table_steps(const Pattern& start, const Rule& rule, int steps) {
  Simulation simulation(start, rule, {}, {.engine = Engine::sparse, .threads = 1});
  simulation.advance(steps);
  return simulation.pattern();
}

TEST(LazyTable, DoesWhatItsDiagramWould) {
  Samples samples(1);
  FamilyRules rules([&](int low, int high) { return samples.between(low, high); });
  int compared = 0;
  for (int i = 0; i < 12; ++i) {
    const std::string text = rules.random_table();
    const Rule lazy = Rule::from_file_text(text + FamilyRules::kLineThatDefiesCompiling);
    const Rule twin = Rule::from_file_text(text + FamilyRules::kPlainLine);
    ASSERT_FALSE(is_compiled(lazy));
    if (!is_compiled(twin)) continue;
    const Pattern start = samples.soup(40, 40, 4);
    const Pattern end = after_table_steps(start, lazy, 3);
    EXPECT_EQ(end, after_table_steps(start, twin, 3)) << text;
    compared += end != start ? 1 : 0;
  }
  EXPECT_GE(compared, 8);
}

TEST(LazyTable, TakesVariablesThatRecurWithAnyNumberOfValues) {
  std::string text =
      "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8\nvar a={";
  for (int state = 255; state > 0; --state) text += fmt::format("{},", state);
  const Rule rule =
      Rule::from_file_text(text + "}\nvar b=a\nvar c=a\nvar d=a\n0,a,b,c,d,a,b,c,d,b\n");
  // Of the four turns that match, the first binding has the highest d, which makes b 20.
  const std::vector<State> ring = {40, 10, 20, 30, 0, 30, 20, 10, 40};
  EXPECT_EQ(after_table_steps(Pattern::from_window(ring, 3), rule, 1).at(1, 1), 20);
}

}  // namespace
}  // namespace gladder::life
