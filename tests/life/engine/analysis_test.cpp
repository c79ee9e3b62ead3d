#include "gladder/life/analysis.h"

#include <gtest/gtest.h>

#include <tuple>

#include "gladder/error.h"
#include "gladder/life/document.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

/// The budget in seconds is lifted, so that no result depends on the machine's speed.
Analysis analysed(const Pattern& pattern, const Rule& rule = {}, const Topology& topology = {},
                  std::int64_t generations = 1 << 20) {
  return analyse(pattern, rule, topology, {generations, 1e6});
}

Pattern typed(std::string_view argument) { return open_document(argument).pattern; }

TEST(AnalysisTest, NamesObjectsInAnyPhaseAndOrientation) {
  for (const char* const code : {"xs4_33", "xs6_696", "xs12_g8o653z11", "xs13_0g8o653z121", "xp2_7",
                                 "xp2_318c", "xq4_153", "xq4_6frc", "xq4_27deee6", "xp15_4r4z4r4",
                                 "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"}) {
    Simulation simulation(typed(code).rotated(1).flipped_left_right().shifted(BigInt(1) << 80, -3));
    simulation.advance(7);
    EXPECT_EQ(analysed(simulation.pattern()).apgcode, code);
  }
}

TEST(AnalysisTest, DescribesObjects) {
  const Analysis ship = analysed(glider());
  EXPECT_EQ(ship.kind, Kind::spaceship);
  EXPECT_EQ(std::tuple(ship.period, ship.dx, ship.dy, ship.heat), std::tuple(4, 1, 1, 4.0));
  EXPECT_EQ(ship.speed, "c/4 diagonal");
  EXPECT_EQ(analysed(typed("xq4_6frc")).speed, "c/2 orthogonal");
  EXPECT_EQ(analysed(drawn({"OO", "..", "..", ".."}) | drawn({"", "O..O"}).shifted(-1, 0),
                     Rule::parse("B2/S"))
                .speed,
            "c orthogonal");

  const Analysis pentadecathlon = analysed(typed("xp15_4r4z4r4"));
  EXPECT_EQ(std::tuple(pentadecathlon.kind, pentadecathlon.period),
            std::tuple(Kind::oscillator, 15));
  EXPECT_NEAR(*pentadecathlon.heat, 22.4, 1e-9);
  EXPECT_EQ(analysed(typed("xs4_33")).kind, Kind::still_life);
}

TEST(AnalysisTest, NamesSymmetries) {
  const std::pair<const char*, const char*> cases[] = {
      {"xs4_33", "D8_4"},  {"xs4_252", "D8_1"},  {"xs6_696", "D4_+2"},
      {"xs5_253", "D2_x"}, {"xs6_356", "D4_x1"}, {"xp2_7", "D4_+1"},
      {"xs6_bd", "C2_4"},  {"xs7_178c", "C1"},   {"xs9_4aar", "D2_+1"}};
  for (const auto& [code, symmetry] : cases)
    EXPECT_EQ(analysed(typed(code)).symmetry, symmetry) << code;
}

TEST(AnalysisTest, FindsLifespans) {
  const auto fate = [](const Pattern& pattern) {
    const Analysis result = analysed(pattern);
    return std::tuple(result.kind, result.lifespan, result.final_population,
                      result.escaping.value_or(0));
  };
  EXPECT_EQ(fate(r_pentomino()), std::tuple(Kind::stabilises, 1103, 116, 6));
  EXPECT_EQ(fate(typed("acorn")), std::tuple(Kind::stabilises, 5206, 633, 13));
  EXPECT_EQ(fate(typed("diehard")), std::tuple(Kind::dies, 130, 0, 0));
  EXPECT_EQ(fate(drawn({"OO", "O."})), std::tuple(Kind::stabilises, 1, 4, 0));
  EXPECT_EQ(fate({}), std::tuple(Kind::dies, 0, 0, 0));
}

TEST(AnalysisTest, WaitsForASpaceshipThatWillHit) {
  const Pattern aimed = glider() | typed("xs4_33").shifted(3000, 3000);
  EXPECT_EQ(analysed(aimed, {}, {}, 4096).kind, Kind::unknown);
  EXPECT_GT(analysed(aimed).lifespan, 11'900);
}

TEST(AnalysisTest, FindsTheLawOfGrowth) {
  const Analysis gun = analysed(typed("gosper-gun"));
  EXPECT_EQ(std::tuple(gun.kind, gun.period, gun.growth_order), std::tuple(Kind::grows, 30, 1));
  EXPECT_EQ(analysed(glider(), Rule::parse("B1/S")).kind, Kind::grows);
}

TEST(AnalysisTest, IsNotFooledByAGunThatFiresAtSomethingFarAway) {
  const Pattern gun = typed("gosper-gun");
  EXPECT_EQ(analysed(gun | gun.rotated(2).shifted(100'030, 100'000), {}, {}, 2048).kind,
            Kind::unknown);
}

TEST(AnalysisTest, DoesNotTakeAGunBetweenWallsToGrow) {
  EXPECT_EQ(analysed(typed("gosper-gun"), {}, Topology::parse("P100000,0"), 1024).kind,
            Kind::unknown);
}

TEST(AnalysisTest, KnowsGridsAndAlternatingRules) {
  const Analysis wrapped = analysed(glider(), {}, Topology::parse("T10,15"));
  EXPECT_EQ(std::tuple(wrapped.kind, wrapped.period), std::tuple(Kind::oscillator, 120));
  EXPECT_EQ(analysed({}, Rule::parse("B0/S"), Topology::board({0, 0, 3, 3}, Edges::dead)).period,
            2);
  EXPECT_EQ(analysed({}, Rule::parse("B0/S")).kind, Kind::oscillator);
}

TEST(AnalysisTest, ListsTheFieldsThatApply) {
  EXPECT_EQ(analysed(typed("diehard")).fields().to_json(),
            R"({"kind":"dies","lifespan":130,"final_population":"0"})");
  EXPECT_EQ(analysed(r_pentomino(), {}, {}, 64).fields().to_json(),
            R"({"kind":"unknown","examined":64})");
}

TEST(AnalysisTest, CountsItsListsOfCellsAgainstTheBudget) {
  const Pattern soup = typed("soup:1000x1000");
  for (const char* const rule : {"B3/S23", "B/S012345678"}) {
    EXPECT_THROW(
        (void)analyse_within(Automaton::parse(rule), soup, {64, 1e6}, {.memory = 10 << 20}),
        LimitError)
        << rule;
  }
}

TEST(AnalysisTest, StopsWhenAskedTo) {
  EXPECT_THROW((void)analyse(r_pentomino(), {}, {}, {}, {}, [](double) { return false; }),
               Interrupted);
}

}  // namespace
}  // namespace gladder::life
