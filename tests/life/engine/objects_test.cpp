#include "gladder/life/objects.h"

#include <gmock/gmock.h>

#include "gladder/error.h"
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
    EXPECT_EQ(find_recurrence(pattern), find_cycle(runner, positions_of(pattern), 20)->motion)
        << name;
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

TEST(ObjectsTest, RefusesWhatItCannotName) {
  for (const char* const rule : {"B03/S23", "/2/3", "B3/S23:T20,20"})
    EXPECT_THROW((void)find_objects(glider(), Automaton::parse(rule)), InputError) << rule;
  EXPECT_THROW((void)find_objects(glider(), {}, {.longest_period = 0}), InputError);
  EXPECT_THROW((void)find_objects(glider(), {}, {}, {.progress = [](double) { return false; }}),
               Interrupted);
}

}  // namespace
}  // namespace gladder::life
