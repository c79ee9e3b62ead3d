#include <fmt/format.h>

#include "checks.h"
#include "gladder/life/simulation.h"
#include "rule/definition.h"

namespace gladder::life {
namespace {

TEST(ReferenceEngine, BuiltInPatternsHaveTheirPeriodsAndSpeeds) {
  struct Motion {
    const char* name;
    int period, dx, dy;
  };
  for (const auto [name, period, dx, dy] : std::vector<Motion>{{"block", 1, 0, 0},
                                                               {"beehive", 1, 0, 0},
                                                               {"loaf", 1, 0, 0},
                                                               {"boat", 1, 0, 0},
                                                               {"eater", 1, 0, 0},
                                                               {"blinker", 2, 0, 0},
                                                               {"toad", 2, 0, 0},
                                                               {"beacon", 2, 0, 0},
                                                               {"pulsar", 3, 0, 0},
                                                               {"pentadecathlon", 15, 0, 0},
                                                               {"glider", 4, 1, 1},
                                                               {"lwss", 4, -2, 0},
                                                               {"mwss", 4, -2, 0},
                                                               {"hwss", 4, -2, 0},
                                                               {"copperhead", 10, 0, -1}}) {
    const Document start = open_document(name);
    EXPECT_EQ(after_reference_steps(start, period), start.pattern.shifted(dx, dy)) << name;
  }
  EXPECT_EQ(after_reference_steps(open_document("r-pentomino"), 1103).population(), 116);
  EXPECT_EQ(after_reference_steps(open_document("gosper-gun"), 60).population(), 36 + 2 * 5);
}

TEST(ReferenceEngine, WorksFarFromTheOrigin) {
  const BigInt far = -BigInt::power_of_two(100);
  const Pattern glider = open_document("glider").pattern.shifted(far, far);
  EXPECT_EQ(after_reference_steps({glider}, 4), glider.shifted(1, 1));
}

TEST(ReferenceEngine, ARangeWrapsAsOftenAsItMust) {
  // On a torus of one cell, all 24 neighbours within range 2 are the cell itself.
  for (const auto& [rule, population] : {std::pair{"R2,C2,S24,B", 1}, {"R2,C2,S0-23,B", 0}}) {
    const Document cell = read_document("[[1]]", "", {.rule = rule, .edges = Edges::torus});
    EXPECT_EQ(after_reference_steps(cell, 1).population(), population);
  }
}

TEST(ReferenceEngine, AntiLifeIsLifeAgainstALiveBackground) {
  EXPECT_EQ(after_reference_steps(open_document("acorn", {.rule = "AntiLife"}), 25),
            after_reference_steps(open_document("acorn"), 25));
}

TEST(ReferenceEngine, HistoryFollowsItsBaseRule) {
  const Pattern plain = after_reference_steps(open_document("soup:12x12", {.rule = "B2/S34H"}), 9);
  std::vector<Cell> live;
  const Document marked = open_document("soup:12x12", {.rule = "B2/S34HHistory"});
  for (const Cell& cell : after_reference_steps(marked, 9).cells()) {
    if (cell.state == 1) live.push_back(cell);
  }
  ASSERT_FALSE(plain.empty());
  EXPECT_EQ(Pattern::from_cells(live), plain);
}

TEST(ReferenceEngine, NoRuleOneCountFromLifeRunsAsLife) {
  // The ring gives its middle eight neighbours, and the full square beside it does so for a live
  // one.
  const Pattern start = random_soup(40, 40) | cells_of("3o2b3o$obo2b3o$3o2b3o!").shifted(50, 0);
  for (const char* spelling : {"B38/S23", "B3/S238", "B3/S023", "B37/S23", "B3/S237"}) {
    const Rule rule = Rule::parse(spelling);
    Simulation simulation(start, rule, {}, {.engine = Engine::sparse});
    simulation.advance(1);
    EXPECT_EQ(simulation.pattern(), after_reference_steps({start, rule}, 1)) << spelling;
  }
}

TEST(ReferenceEngine, ACircleOfRangeTwoLacksOnlyItsCorners) {
  EXPECT_EQ(after_reference_steps(open_document("o!", {.rule = "R2,C2,S,B1,NC"}), 1),
            cells_of("b3o$5o$2ob2o$5o$b3o!").shifted(-2, -2));
}

TEST(ReferenceEngine, ATableMayBranchOnTheCentreFirst) {
  // Each state dies of a 1 at its own place in the ring. Read last, the centre needs 2^8 cases.
  std::string text = "@RULE T\n@TABLE\nn_states:9\nneighborhood:Moore\nsymmetries:none\n";
  for (int place = 1; place <= 8; ++place)
    text += fmt::format("var v{}={{0,1,2,3,4,5,6,7,8}}\n", place);
  for (int state = 1; state <= 8; ++state) {
    text += std::to_string(state);
    for (int place = 1; place <= 8; ++place)
      text += place == state ? ",1" : fmt::format(",v{}", place);
    text += ",0\n";
  }
  const Rule rule = Rule::from_file_text(text);
  ASSERT_TRUE(std::get<TreeTransition>(RuleDefinition::of(rule).transition).centre_first);

  // Around a 1, the cells on the left face it with their places, and those on the right do not.
  const auto cells = [](const char* rle) {
    return read_document(rle, "", {.rule = "/2/9"}).pattern;
  };
  const Pattern start = cells("DEF2.EFG$CAG2.DAH$BCH2.CBB!");
  const Pattern expected = cells("5.EFG$.A3.DAH$.C3.CBB!");
  for (const Engine engine : {Engine::reference, Engine::sparse, Engine::hash}) {
    Simulation simulation(start, rule, {}, {.engine = engine});
    simulation.advance(1);
    EXPECT_EQ(simulation.pattern(), expected) << name_of(engine);
  }
}

}  // namespace
}  // namespace gladder::life
