#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "gladder/error.h"
#include "gladder/ladder/cluster.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/statistics.h"

namespace gladder::ladder {
namespace {

TEST(ContextTest, EveryJobHeedsItsBudgetAndItsStop) {
  using Job = std::function<void(const WordGraph&, const Context&)>;
  const std::vector<WordPair> pairs = {{"cold", "warm"}};
  const auto describe = [](const LadderSet& ladders) { return ladders.from(); };
  const std::vector<Job> jobs = {
      [](auto& graph, auto& context) { prepare(graph, context); },
      [](auto& graph, auto& context) {
        std::ignore = solve_within(graph, "cold", "warm", {}, context);
      },
      [](auto& graph, auto& context) {
        std::ignore = count_ladders(graph, "cold", "warm", 1, {}, context);
      },
      [&](auto& graph, auto& context) {
        solve_batch_within(graph, pairs, {}, describe, [](auto&) {}, context);
      },
      [](auto& graph, auto& context) { std::ignore = set_puzzle(graph, {}, context); },
      [](auto& graph, auto& context) { std::ignore = set_series(graph, {.number = 9}, context); },
      [](auto& graph, auto& context) { std::ignore = words_near(graph, "cold", 2, context); },
      [](auto& graph, auto& context) { std::ignore = statistics_within(graph, context); },
      [](auto& graph, auto& context) { std::ignore = diameter_within(graph, context); }};
  std::stop_source stopped;
  stopped.request_stop();
  for (const Job& job : jobs) {
    const Context roomy{.memory = 100 << 20};
    {
      const WordGraph graph(Lexicon::english().of_length(4));
      EXPECT_THROW(job(graph, {.memory = 10'000}), LimitError);
      EXPECT_THROW(job(graph, {.stop = stopped.get_token()}), Interrupted);
      job(graph, roomy);
      EXPECT_GT(roomy.memory.used(), 0U);
    }
    EXPECT_EQ(roomy.memory.used(), 0U);
  }
}

TEST(ContextTest, JobsOnSequencesHeedThemToo) {
  const Lexicon words = Lexicon::english().of_length(6);
  const std::vector<std::function<void(const Context&)>> jobs = {
      [&](auto& context) { std::ignore = cluster(words, {}, context); },
      [&](auto& context) { std::ignore = cluster(words, {.distance = 2}, context); },
      [&](auto& context) { std::ignore = correct(words, words, 2, context); },
      [&](auto& context) { std::ignore = closest_pairs(WordGraph(words), context); }};
  for (const auto& job : jobs) {
    EXPECT_THROW(job({.memory = 100'000}), LimitError);
    EXPECT_THROW(job({.progress = [calls = 0](double) mutable { return ++calls < 2; }}),
                 Interrupted);
    const Context roomy{.memory = 10 << 20};
    job(roomy);
    EXPECT_EQ(roomy.memory.used(), 0U);
  }
}

TEST(ContextTest, AListKeepsItsPartOfTheBudgetWhileItLives) {
  std::string text;
  for (int number = 0; number < 100'000; ++number) text += "w" + std::to_string(number) + "\n";
  EXPECT_THROW(std::ignore = Lexicon::parse_within(text, "list", {}, {.memory = 500'000}),
               LimitError);
  const Context context{.memory = 10 << 20};
  std::optional lexicon = Lexicon::parse_within(text, "list", {}, context);
  EXPECT_EQ(context.memory.used(), 8 * lexicon->size());
  lexicon.reset();
  EXPECT_EQ(context.memory.used(), 0U);
}

TEST(ContextTest, AStreamOfReadsTakesNoMoreOfTheBudgetAsItGoesOn) {
  const std::string read(300, 'A');
  const std::filesystem::path path =
      testing::TempDir() + "gladder-reads-" + std::to_string(getpid());
  std::ofstream file(path);
  for (int copies = 0; copies < 130'000; ++copies) file << ">\n" << read << '\n';
  file.close();
  const MemoryBudget memory(8 << 20);
  std::vector<std::size_t> used;
  const auto note_use = [&](double) {
    used.push_back(memory.used());
    return true;
  };
  EXPECT_NO_THROW(EXPECT_EQ(
      Lexicon::read(path, {.counting = Counting()}, {.memory = memory, .progress = note_use})
          .count(0),
      130'000U));
  std::filesystem::remove(path);
  const auto half = used.begin() + std::ssize(used) / 2;
  EXPECT_LT(*std::min_element(half, used.end()), *std::min_element(used.begin(), half) + (1 << 20));
}

TEST(ContextTest, CallsWithoutOneMayStillPassEmptyBraces) {
  const WordGraph graph(Lexicon::verbatim({"at", "it"}));
  graph.prepare({});
  EXPECT_EQ(diameter(graph, {}).steps, 1U);
  EXPECT_TRUE(make_puzzle(graph, {.length = 2, .par = 1}, {}));
  for_each_ladder(graph, "at", "it", 0, [](const Ladder&) { return true; }, {}, {});
  solve_batch(graph, {}, [](const LadderSet&) { return ""; }, [](const std::string&) {}, {}, {});
}

TEST(ContextTest, AChildOfForkBuildsAnIndexThatItsParentHadBegun) {
  const WordGraph graph(Lexicon::english());
  int status = -1;
  // Progress is reported while the index is being built, so that is the moment to fork.
  const auto fork_once = [&](double) {
    if (status != -1) return true;
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(solve(graph, "cold", "warm").steps() == 4 ? 0 : 1);
    }
    return waitpid(child, &status, 0) == child;
  };
  EXPECT_EQ(solve_within(graph, "cold", "warm", {}, {.progress = fork_once}).steps(), 4U);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace gladder::ladder
