#include "gladder/life/census.h"

#include <gmock/gmock.h>

#include <deque>
#include <mutex>
#include <thread>
#include <tuple>

#include "analysis/fate.h"
#include "census/soup_fate.h"
#include "census/soup_runner.h"
#include "gladder/error.h"
#include "gladder/life/analysis.h"
#include "gladder/life/document.h"
#include "life/engine/samples.h"
#include "objects/naming.h"

namespace gladder::life {
namespace {

using Counts = std::map<std::string, std::int64_t>;
using testing::HasSubstr;
using testing::ThrowsMessage;

Census taken(SoupRange range, const CensusRecipe& recipe = {"abc"}, const Rule& rule = {},
             int threads = 1) {
  CensusTaker taker(recipe, rule);
  Census census = taker.blank();
  taker.extend(census, range, {.threads = threads});
  return census;
}

Counts counts_of(const Census& census) {
  Counts counts;
  for (const auto& [apgcode, object] : census.objects) counts[apgcode] = object.count;
  return counts;
}

/// Counts with no SoupUniverse and no spaceship taken out: the general engines, and the proof of
/// settling.
void count_the_slow_way(const Pattern& start, const Rule& rule, Counts& counts) {
  const Automaton automaton(rule);
  PatternRunner runner(automaton, {});
  std::int64_t time = 0;
  const Fate fate = find_fate(runner, start, {.generations = 1 << 17}, time);
  for (const RecurringPart& part : std::get<Settled>(fate).parts) {
    for (const Object& object : find_objects(part.cells, automaton))
      ++counts[object.apgcode.value()];
  }
}

TEST(CensusTest, CountsTheFirstSoupOfAbc) {
  EXPECT_EQ(counts_of(taken({0, 1})),
            (Counts{{"xs6_696", 4}, {"xs4_33", 2}, {"xp2_7", 2}, {"xs5_253", 1}}));
}

TEST(CensusTest, WaitsForGlidersThatHitAshLate) {
  // The population of each is periodic for over 200 generations before a collision.
  for (const std::int64_t soup : {21229, 54359, 63869}) {
    Counts expected;
    count_the_slow_way(census_soup("abc", soup), {}, expected);
    EXPECT_EQ(counts_of(taken({soup, soup + 1})), expected) << soup;
  }
}

TEST(CensusTest, SplitsPseudoObjectsAndKeepsTrueOnes) {
  const std::pair<const char*, Counts> cases[] = {
      {"2ob2o$2ob2o!", {{"xs4_33", 2}}},
      {"2ob2o$2ob2o2$2ob2o$2ob2o!", {{"xs4_33", 4}}},
      {"xs12_raar", {{"xs12_raar", 1}}},
      {"xp2_318c", {{"xp2_318c", 1}}},
      {"2b3o2$o5bo$o5bo$o5bo2$2b3o!", {{"xp2_7", 4}}},
      {"pulsar", {{"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 1}}},
  };
  for (const auto& [argument, expected] : cases) {
    Counts counts;
    count_the_slow_way(open_document(argument).pattern, {}, counts);
    EXPECT_EQ(counts, expected) << argument;
  }
}

TEST(CensusTest, TheSoupUniverseAgreesWithTheGeneralEngines) {
  const std::tuple<const char*, const char*, int> jobs[] = {
      {"B3/S23", "C1", 40},   {"B3/S23", "D2_+2", 10},   {"B3/S23", "C4_1", 4},
      {"B36/S125", "C1", 10}, {"B2/S34H", "C1", 10},     {"B3/S2-i34q", "C1", 10},
      {"12/34/3", "C1", 20},  {"34/34/3", "D2_x", 20},   {"245/36/5", "C4_4", 20},
      {"B017/S01", "C1", 30}, {"B01245/S0125", "C1", 10}};
  for (const auto& [name, symmetry, soups] : jobs) {
    const Rule rule = Rule::parse(name);
    Counts expected;
    for (int soup = 0; soup < soups; ++soup)
      count_the_slow_way(census_soup("x", soup, symmetry), rule, expected);
    EXPECT_EQ(counts_of(taken({0, soups}, {"x", symmetry}, rule)), expected)
        << name << " " << symmetry;
  }
}

TEST(CensusTest, TheLongestLivedAreThoseThatAnalysisFinds) {
  // The other two have ash whose period is not 1 or 2.
  for (const char* const name : {"B3/S23", "12/34/3", "B01245/S0125"}) {
    const Rule rule = Rule::parse(name);
    std::vector<Census::LongLived> lives;
    lives.reserve(14);
    for (int soup = 0; soup < 14; ++soup) {
      const Analysis found = analyse(census_soup("abc", soup), rule, {}, {.seconds = 1e6});
      lives.push_back({soup, found.lifespan.value()});
    }
    std::ranges::stable_sort(lives, std::greater(), &Census::LongLived::lifespan);
    lives.resize(Census::kLongestLived);
    EXPECT_EQ(taken({0, 14}, {"abc"}, rule).longest_lived, lives) << name;
  }
}

TEST(CensusTest, SoupsHaveTheirSymmetry) {
  PatternRunner runner({}, {});
  for (const char* const name :
       {"C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2",
        "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4"}) {
    EXPECT_EQ(symmetry_of(runner, census_soup("abc", 7, name)), name);
  }
}

TEST(CensusTest, IsTheSameHoweverItIsSharedOut) {
  const Census whole = taken({0, 600});
  EXPECT_EQ(taken({0, 600}, {"abc"}, {}, 3), whole);
  Census parts = Census::from_json(taken({250, 600}).to_json());
  parts.merge(taken({0, 250}));
  EXPECT_EQ(parts, whole);
  EXPECT_THAT([&] { parts.merge(taken({599, 601})); },
              ThrowsMessage<InputError>(HasSubstr("599 to 599")));
  EXPECT_THAT([&] { parts.merge(taken({700, 701}, {"abd"})); },
              ThrowsMessage<InputError>(HasSubstr("'abd'")));
  EXPECT_EQ(parts, whole);

  CensusTaker taker({"abc"});
  Census resumed = taker.blank();
  EXPECT_THROW(
      taker.extend(resumed, {0, 600}, {.threads = 1}, [](double done) { return done < 0.3; }),
      Interrupted);
  EXPECT_THAT(resumed.soups(), testing::AllOf(testing::Gt(0), testing::Lt(600)));
  taker.extend(resumed, {0, 600});
  EXPECT_EQ(resumed, whole);
}

TEST(CensusTest, AStoppedJobKeepsWholeSoupsAndGoesOn) {
  // Soups are slow in this rule, so stops fall in the middle of them and of measuring their lives.
  const Automaton automaton = Automaton::parse("B2-a/S12");
  const CensusPlan plan{.recipe = {"abc"}, .soups = {0, 70}, .seconds_between_checkpoints = 0};
  CensusJob job(automaton, plan);
  for (const int threads : {1, 3, 2}) {
    int calls = 0;
    try {
      job.run({.threads = threads, .progress = [&](double) { return ++calls < 3; }});
    } catch (const Interrupted&) {
      EXPECT_EQ(calls, 3);
    }
  }
  job.run();
  EXPECT_EQ(job.census(), taken(plan.soups, plan.recipe, automaton.rule()));
}

TEST(CensusTest, KeepsToItsContext) {
  CensusJob job({}, {{"abc"}, {0, 1'000'000'000}});
  const std::stop_source stop;
  std::stop_source(stop).request_stop();
  EXPECT_THROW(job.run({.stop = stop.get_token()}), Interrupted);
  const MemoryBudget memory(1 << 20);
  EXPECT_THROW(job.run({.memory = memory}), LimitError);
  EXPECT_EQ(memory.used(), 0);
}

/// Ranks that are threads of this process.
class ThreadNetwork : public CensusNetwork {
 public:
  struct Inbox {
    std::mutex mutex;
    std::deque<Message> messages;
  };

  ThreadNetwork(std::span<Inbox> inboxes, int rank) : inboxes_(inboxes), rank_(rank) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return static_cast<int>(inboxes_.size()); }
  void send(int to, const std::string& text) override {
    const std::scoped_lock lock(inboxes_[to].mutex);
    inboxes_[to].messages.push_back({rank_, text});
  }
  std::optional<Message> receive() override {
    auto& [mutex, messages] = inboxes_[rank_];
    const std::scoped_lock lock(mutex);
    if (messages.empty()) return std::nullopt;
    Message first = std::move(messages.front());
    messages.pop_front();
    return first;
  }

 private:
  std::span<Inbox> inboxes_;
  int rank_;
};

TEST(CensusTest, RanksShareTheSoups) {
  std::vector<ThreadNetwork::Inbox> inboxes(3);
  const auto run_rank = [&](int rank) {
    ThreadNetwork network(inboxes, rank);
    CensusJob job({}, {.recipe = {"abc"}, .soups = {0, 700}, .network = &network});
    job.run({.threads = 2});
    return job.census();
  };
  const std::jthread first(run_rank, 1);
  const std::jthread second(run_rank, 2);
  EXPECT_EQ(run_rank(0), taken({0, 700}));
}

TEST(CensusTest, ReportsSoupsThatDoNotSettle) {
  const Census engine = taken({93897, 93898});
  EXPECT_THAT(engine.growing, testing::ElementsAre(93897));
  EXPECT_GT(engine.objects.at("xs4_33").count, 500) << "the switch engine's trail";
  EXPECT_EQ(engine.objects.at("yl144_1_16_afb5f3db909e60548f086e22ee3353ac").count, 1);
  EXPECT_THAT(taken({11005, 11006}, {.seed = "abc", .budget = 500}).over_budget,
              testing::ElementsAre(11005));
}

TEST(CensusTest, NamesGrowthThatHasNoLaw) {
  const std::tuple<const char*, std::int64_t, const char*> cases[] = {
      {"B36/S23", 478, "zz_REPLICATOR"},
      {"B017/S1", 13, "zz_REPLICATOR"},
      {"B2/S", 3, "zz_EXPLOSIVE"},
      {"B1/S1", 0, "zz_EXPLOSIVE"}};
  for (const auto& [rule, soup, code] : cases) {
    const Census census = taken({soup, soup + 1}, {"abc"}, Rule::parse(rule));
    EXPECT_EQ(counts_of(census), (Counts{{code, 1}})) << rule;
    EXPECT_THAT(census.growing, testing::ElementsAre(soup)) << rule;
  }
}

TEST(CensusTest, CodesEachEngineApartFromTheAsh) {
  PatternRunner runner({}, {});
  ObjectCache cache(runner);
  const auto codes_of = [&](const Pattern& pattern) {
    return fate_of_soup(runner, cache, pattern, 1 << 17, 0).codes;
  };
  const Pattern gun = open_document("gosper-gun").pattern;
  const std::string code = codes_of(gun).at(0);
  EXPECT_THAT(code, testing::StartsWith("yl30_1_5_"));
  const Pattern bystander = open_document("pentadecathlon").pattern.shifted(0, -20);
  EXPECT_THAT(codes_of(gun | gun.rotated(2).shifted(-300, -300) | bystander),
              testing::ElementsAre(code, code));
}

TEST(CensusTest, SaysThatARuleExplodes) {
  std::vector<std::string> warnings;
  CensusPlan plan{.recipe = {"abc"},
                  .soups = {0, 2},
                  .on_warning = [&](const std::string& text) { warnings.push_back(text); },
                  .stops_if_explosive = true};
  CensusJob({}, plan).run();
  EXPECT_THAT(warnings, testing::IsEmpty());
  CensusJob(Automaton::parse("B2/S"), plan).run();
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("B2/S explodes")));
  plan.soups.end = 1'000'000;
  EXPECT_THAT([&] { CensusJob(Automaton::parse("B1/S1"), plan).run(); },
              ThrowsMessage<InputError>(HasSubstr("32 of the first 32")));
}

TEST(CensusTest, CountsLargeClustersAsTheyLie) {
  // Each is moved across the edges of tiles and of the ash counter's strips.
  PatternRunner runner({}, {});
  ObjectCache cache(runner);
  SoupRunner soup_runner(runner, cache);
  for (const char* const name : {"pulsar", "xp15_4r4z4r4", "2b3o2$o5bo$o5bo$o5bo2$2b3o!",
                                 "2ob2ob2ob2ob2o$2ob2ob2ob2ob2o!"}) {
    const Pattern pattern = open_document(name).pattern;
    const Box box = *pattern.bounds();
    const Counts expected = ObjectList{find_objects(pattern)}.counts();
    for (int shift = 0; shift < 18; ++shift) {
      Soup soup;
      for (const auto [x, y, state] : cells_of(pattern.shifted(-box.left, -box.top)))
        soup.rows[y + (shift * 7 % 18)] |= 1U << (x + shift);
      std::vector<std::uint32_t> objects;
      ASSERT_TRUE(soup_runner.run(soup, 4096, objects));
      Counts counts;
      for (const std::uint32_t object : objects) ++counts[cache.apgcode(object)];
      EXPECT_EQ(counts, expected) << name << " " << shift;
    }
  }
}

TEST(CensusTest, RunsLongerRanges) {
  // This is Life, but it goes the way of Larger than Life.
  EXPECT_EQ(counts_of(taken({0, 1}, {"abc"}, Rule::parse("R1,C0,M0,S2..3,B3..3,NM"))),
            counts_of(taken({0, 1})));
}

TEST(CensusTest, RefusesWhatItCannotCount) {
  EXPECT_THAT([] { taken({0, 1}, {"a"}, Rule::parse("Critters")); },
              ThrowsMessage<InputError>(HasSubstr("from place to place")));
  EXPECT_THAT([] { taken({0, 1}, {"a", "C3"}); }, ThrowsMessage<InputError>(HasSubstr("D8_4")));
}

}  // namespace
}  // namespace gladder::life
