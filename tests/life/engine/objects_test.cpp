#include "gladder/life/objects.h"

#include <gmock/gmock.h>

#include <sstream>

#include "gladder/error.h"
#include "gladder/life/census.h"
#include "gladder/life/document.h"
#include "life/engine/samples.h"
#include "objects/recurrence.h"

namespace gladder::life {
namespace {

Pattern object_named(std::string_view name) { return open_document(name).pattern; }

/// The apgcodes in order, "?" for none, after checking that the parts make up the pattern.
std::vector<std::string> apgcodes_in(const Pattern& pattern) {
  std::vector<std::string> apgcodes;
  Pattern all;
  for (const Object& object : find_objects(pattern, {}, {.longest_period = 64})) {
    EXPECT_TRUE((all & object.cells).empty());
    EXPECT_EQ(object.recurrence, find_recurrence(object.cells, {}, {.longest_period = 64}));
    all = all | object.cells;
    apgcodes.push_back(object.apgcode.value_or("?"));
  }
  EXPECT_EQ(all, pattern);
  return apgcodes;
}

TEST(ObjectsTest, FindsTheSameRecurrenceInPatternsAndInLists) {
  PatternRunner runner({}, {});
  for (const char* const name :
       {"xs4_33", "xp2_318c", "pulsar", "xp15_4r4z4r4", "glider", "lwss"}) {
    const Pattern pattern = object_named(name);
    EXPECT_EQ(find_recurrence(pattern), find_cycle(runner, cells_of(pattern), 20)->motion) << name;
  }
  EXPECT_EQ(find_recurrence(glider()), (Recurrence{4, 1, 1}));
  EXPECT_EQ(find_recurrence(object_named("xp15_4r4z4r4"), {}, {.longest_period = 14}),
            std::nullopt);
  EXPECT_EQ(find_recurrence(r_pentomino()), std::nullopt);
}

TEST(ObjectsTest, ListsAshAtAnyDistanceInReadingOrder) {
  const BigInt far = BigInt::power_of_two(80);
  const Pattern ash = object_named("2ob2o$2ob2o!") |
                      object_named("xp15_4r4z4r4").shifted(far, -40) |
                      glider().shifted(far * 2, far);
  EXPECT_THAT(apgcodes_in(ash),
              testing::ElementsAre("xp15_4r4z4r4", "xs4_33", "xs4_33", "xq4_153"));
  EXPECT_THAT(apgcodes_in({}), testing::IsEmpty());
}

TEST(ObjectsTest, LeavesActivePartsUnnamed) {
  const Pattern aimed = glider() | object_named("xs4_33").shifted(100, 100);
  EXPECT_THAT(apgcodes_in(aimed | r_pentomino().shifted(0, 50)),
              testing::ElementsAre("xq4_153", "?", "xs4_33"));
}

TEST(ObjectsTest, JoinsPiecesThatRecurOnlyTogether) {
  // The R-pentomino keeps the whole from being proved to have settled.
  const Pattern shuttle = object_named("xp30_w33z8kqrqk8zzzx33");
  const Pattern pattern =
      shuttle | object_named("pulsar").shifted(100, 100) | r_pentomino().shifted(0, 200);
  for (const int time : {0, 7, 13}) {
    Simulation simulation(pattern);
    simulation.advance(time);
    EXPECT_THAT(
        apgcodes_in(simulation.pattern()),
        testing::ElementsAre(testing::StartsWith("xp30_"), testing::StartsWith("xp3_"), "?"));
  }
}

TEST(ObjectsTest, KeepsASpaceshipWithItsEscorts) {
  Simulation schick(
      object_named("bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!"));
  for (int time = 0; time < 12; ++time) {
    schick.advance(1);
    EXPECT_THAT(apgcodes_in(schick.pattern() | r_pentomino().shifted(0, 90)),
                testing::ElementsAre(testing::StartsWith("xq12_"), "?"))
        << time;
  }
}

TEST(ObjectsTest, SeparatesASpaceshipThatHasOnlyJustLeft) {
  const Automaton automaton = Automaton::parse("B2-a/S12");
  const Pattern ash = PatternRunner(automaton, {}).after(census_soup("abc", 106), 11);
  EXPECT_THAT(ObjectList{find_objects(ash, automaton)}.counts(),
              testing::ElementsAre(testing::Pair("xq6_15", 3), testing::Pair("xs2_3", 2),
                                   testing::Pair("xs3_7", 4)));
}

TEST(ObjectsTest, LooksNoFurtherThanTheLongestPeriod) {
  for (const Object& part : find_objects(object_named("xp15_4r4z4r4"), {}, {.longest_period = 14}))
    EXPECT_EQ(part.apgcode, std::nullopt);
}

TEST(ObjectsTest, ListsWhatLiesAcrossTheEdgesOfATorusOnce) {
  const Automaton torus = Automaton::parse("B3/S23:T40,30");
  const Pattern objects =
      glider() | object_named("xs4_33").shifted(10, 0) | object_named("xp2_318c").shifted(20, 12);
  const auto [left, top] = torus.topology().corner();
  for (int shift = 0; shift < 120; ++shift) {
    std::vector<Cell> cells;
    for (const Cell& cell : objects.cells())
      cells.push_back({left + (cell.x + shift) % 40, top + (cell.y + shift) % 30});
    const ObjectList list{find_objects(Pattern::from_cells(cells), torus)};
    EXPECT_EQ(list.objects.size(), 3) << shift;
    EXPECT_EQ(list.counts(), ObjectList{find_objects(objects)}.counts()) << shift;
  }
}

TEST(ObjectsTest, StepsListsAsTheReferenceEngineStepsPatterns) {
  for (const char* const rule : {"B36/S23", "345/2/4", "23/34/9", "B017/S01", "B2/S34H"}) {
    PatternRunner runner(Automaton::parse(rule), {}, Engine::reference);
    Pattern pattern = census_soup(rule, 0);
    for (int time = 0; time < 12; ++time) {
      const Cells next = next_generation(runner, cells_of(pattern), time % 2 == 1);
      pattern = runner.after(pattern, 1);
      ASSERT_EQ(next, cells_of(pattern)) << rule << " " << time;
    }
  }
}

TEST(ObjectsTest, WritesEachObjectAsItsFields) {
  for (const Pattern& pattern : {Pattern(), open_document("soup:60x60").pattern}) {
    Simulation simulation(pattern);
    simulation.advance(300);
    const ObjectList list{find_objects(simulation.pattern(), {}, {.longest_period = 16})};
    Value::List expected;
    for (const Object& object : list.objects) expected.emplace_back(object.fields());
    std::ostringstream json;
    list.write_json(json);
    EXPECT_THAT(json.str(), testing::EndsWith(R"("list":)" + Value(expected).to_json() + "}\n"));
  }
}

TEST(ObjectsTest, RefusesWhatItCannotName) {
  for (const char* const rule : {"W1:T20,1", "Critters"})
    EXPECT_THROW((void)find_objects(glider(), Automaton::parse(rule)), InputError) << rule;
  EXPECT_THROW((void)find_objects(glider(), {}, {.longest_period = 0}), InputError);
  EXPECT_THROW((void)find_objects(glider(), {}, {}, {.progress = [](double) { return false; }}),
               Interrupted);
}

}  // namespace
}  // namespace gladder::life
