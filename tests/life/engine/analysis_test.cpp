#include "gladder/life/analysis.h"

#include <gtest/gtest.h>

#include <map>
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

using Output = std::map<std::string, std::int64_t>;

Pattern later(const Pattern& pattern, std::int64_t generations, const Rule& rule = {}) {
  Simulation simulation(pattern, rule, {}, {.engine = Engine::reference});
  simulation.advance(generations);
  return simulation.pattern().with_generation(0);
}

Pattern space_rake() {
  return typed(
      "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$"
      "11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!");
}

TEST(AnalysisTest, FindsTheMechanismAndNotThePeriodOfThePopulation) {
  const Pattern gun = typed("gosper-gun");
  const Analysis pair = analysed(gun | later(gun, 15).shifted(100, 0));
  EXPECT_EQ(std::tuple(pair.engine_kind, pair.period, pair.population_period),
            std::tuple("gun", 30, 15));
  EXPECT_EQ(pair.output, (Output{{"xq4_153", 2}}));

  const Analysis engine = analysed(typed("infinite-growth").shifted(BigInt(1) << 80, 5));
  EXPECT_EQ(engine.mechanisms, (std::vector<Mechanism>{{288, -24, -24, {{"xs4_33", 8}}}}));
  EXPECT_EQ(std::tuple(engine.engine_kind, engine.speed), std::tuple("puffer", "c/12 diagonal"));
}

TEST(AnalysisTest, LeavesBystandersOutOfAMechanism) {
  const Pattern bystanders =
      typed("xp4_37bkic").shifted(-20, -20) | glider().rotated(2).shifted(-50, -60);
  const Analysis gun = analysed(typed("gosper-gun") | bystanders);
  EXPECT_EQ(gun.mechanisms, (std::vector<Mechanism>{{30, 0, 0, {{"xq4_153", 1}}}}));
}

TEST(AnalysisTest, ListsIndependentMechanismsFromTheFastest) {
  const Analysis both = analysed(typed("gosper-gun").rotated(2).shifted(-300, 0) | space_rake());
  EXPECT_EQ(both.mechanisms,
            (std::vector<Mechanism>{{20, 10, 0, {{"xq4_153", 1}}}, {30, 0, 0, {{"xq4_153", 1}}}}));
  EXPECT_EQ(std::tuple(both.engine_kind, both.period), std::tuple("puffer", 20));
}

TEST(AnalysisTest, FindsTheEndThatStretchesAWick) {
  const Analysis stretcher =
      analysed(typed("7b3o$7bo$8bo$10b2o$11bo2$8b2o3bo$3o5b2o2bobo$o6bobo3bo$bo4b2o$3b4obo$4b2o!"));
  EXPECT_EQ(stretcher.mechanisms, (std::vector<Mechanism>{{4, -1, -1}}));
}

TEST(AnalysisTest, SeesAGunThroughItsMarks) {
  const Rule history = Rule::parse("LifeHistory");
  EXPECT_EQ(analysed(typed("gosper-gun"), history).mechanisms,
            (std::vector<Mechanism>{{30, 0, 0, {{"xq4_153", 1}}}}));
  EXPECT_EQ(analysed(glider(), history).mechanisms, (std::vector<Mechanism>{{4, 1, 1}}));
}

TEST(AnalysisTest, TestsAGivenPeriod) {
  const auto tested = [](std::string_view name, std::int64_t period) {
    const Analysis result = analyse_at_period({}, typed(name), period, {.seconds = 1e6});
    return std::tuple(result.kind, result.period, result.dx, result.ran_out.has_value());
  };
  EXPECT_EQ(tested("pentadecathlon", 3600), std::tuple(Kind::oscillator, 15, 0, false));
  EXPECT_EQ(tested("lwss", std::int64_t{1} << 40), std::tuple(Kind::spaceship, 4, -2, false));
  EXPECT_EQ(tested("xs4_33", 7), std::tuple(Kind::still_life, 1, 0, false));
  EXPECT_EQ(tested("pulsar", 4), std::tuple(Kind::unknown, std::nullopt, std::nullopt, false));
  EXPECT_THROW(tested("pulsar", 0), InputError);
}

TEST(AnalysisTest, DoesNotJudgeALongPatternByItsEnds) {
  Pattern fleet = typed("lwss");
  for (int gap = 16; gap < 16 << 12; gap *= 2) fleet = fleet | fleet.shifted(0, gap);
  EXPECT_EQ(analysed(fleet, {}, {}, 512).speed, "c/2 orthogonal");
  const Pattern with_block = fleet | typed("xs4_33").shifted(100, 30'000);
  EXPECT_NE(analysed(with_block, {}, {}, 512).kind, Kind::spaceship);
}

TEST(AnalysisTest, CellPeriodsAreThoseOfEachCellFollowedAlone) {
  // Periods 3, 4, 8 and 15, some of them with cells of lesser periods.
  const Pattern all = typed("pulsar") | typed("xp4_37bkic").shifted(30, 0) |
                      typed("xp8_gk2gb3z11").shifted(0, 30) |
                      typed("pentadecathlon").shifted(30, 30);
  constexpr int kPeriod = 120;
  std::map<std::pair<BigInt, BigInt>, std::vector<bool>> histories;
  Pattern phase = all;
  for (int time = 0; time < kPeriod; ++time, phase = later(phase, 1)) {
    for (const Cell& cell : phase.cells())
      histories.try_emplace({cell.x, cell.y}, kPeriod).first->second[time] = true;
  }
  std::map<std::int64_t, Pattern> expected;
  Pattern ever;
  for (const auto& [place, history] : histories) {
    int period = 1;
    while (kPeriod % period != 0 ||
           !std::equal(history.begin() + period, history.end(), history.begin()))
      ++period;
    const Pattern cell = drawn({"O"}).shifted(place.first, place.second);
    expected[period] = expected[period] | cell;
    ever = ever | cell;
  }
  EXPECT_EQ(cell_periods(all), expected);
  EXPECT_EQ(envelope(all), ever);

  const Analysis result = analysed(all);
  EXPECT_EQ(expected[1].population(), result.stator);
  EXPECT_EQ((ever - expected[1]).population(), result.rotor);
  EXPECT_EQ(result.strict_volatility, 0);
}

TEST(AnalysisTest, AnEnvelopeNeedsAPeriodOrASpan) {
  EXPECT_EQ(envelope(r_pentomino(), {}, 2),
            r_pentomino() | later(r_pentomino(), 1) | later(r_pentomino(), 2));
  EXPECT_THROW((void)envelope(typed("diehard")), InputError);
  EXPECT_THROW((void)cell_periods(glider()), InputError);
}

TEST(AnalysisTest, AnObjectRunsTheSameAtBothEndsOfItsRangeOfRules) {
  for (const auto& [code, name] : {std::pair("glider", "B3/S23"), std::pair("copperhead", "B3/S23"),
                                   std::pair("3o$bo!", "B3/S2-i34q")}) {
    // It straddles the corners of leaves.
    const Pattern object = typed(code).shifted(30, 30) | typed(code).shifted(-40, 1);
    const Rule rule = Rule::parse(name);
    const Analysis result = analysed(object, rule);
    EXPECT_NE(result.min_rule, result.max_rule);
    for (const std::string& end : {result.min_rule.value(), result.max_rule.value()}) {
      for (std::int64_t time = 1; time <= result.period; ++time)
        EXPECT_EQ(later(object, time, Rule::parse(end)), later(object, time, rule)) << end;
    }
  }
  const Analysis block = analysed(typed("xs4_33"));
  EXPECT_EQ(std::tuple(block.min_rule, block.max_rule),
            std::tuple("B/S3a", "B1e2-a345678/S012345678"));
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
            R"({"kind":"unknown","examined":64,"ran_out":"generations"})");
}

TEST(AnalysisTest, CountsItsListsOfCellsAgainstTheBudget) {
  const Pattern soup = typed("soup:1000x1000");
  const auto within_budget = [&](std::string_view rule) {
    return analyse_within(Automaton::parse(rule), soup, {64, 1e6}, {.memory = 10 << 20});
  };
  EXPECT_THROW(within_budget("B3/S23"), LimitError);
  // What is known stands, without the name that there is no room to find.
  const Analysis frozen = within_budget("B/S012345678");
  EXPECT_EQ(std::tuple(frozen.kind, frozen.apgcode), std::tuple(Kind::still_life, std::nullopt));
}

TEST(AnalysisTest, StopsWhenAskedTo) {
  EXPECT_THROW((void)analyse(r_pentomino(), {}, {}, {}, {}, [](double) { return false; }),
               Interrupted);
}

}  // namespace
}  // namespace gladder::life
