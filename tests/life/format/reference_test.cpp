#include "checks.h"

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

}  // namespace
}  // namespace gladder::life
