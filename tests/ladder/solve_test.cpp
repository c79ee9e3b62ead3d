#include <gtest/gtest.h>

#include <algorithm>

#include "brute_force.h"
#include "gladder/classic.h"
#include "gladder/error.h"

namespace gladder::ladder {
namespace {

/// Checks the shortest ladders, their ranks and the longer ones. Returns whether there were any.
bool compare_with_brute_force(BruteForce brute, const std::string& from, const std::string& to,
                              const Constraints& constraints, std::size_t extra_steps) {
  SCOPED_TRACE(from + " to " + to);
  const WordGraph graph(Lexicon::verbatim(brute.words), brute.moves);
  const LadderSet found = solve(graph, from, to, constraints);

  const auto avoided = [&](const auto& word) {
    return std::ranges::count(constraints.avoid, word) > 0;
  };
  if (constraints.allow_unlisted_goal) brute.words.push_back(to);
  std::erase_if(brute.words, avoided);
  const auto distances = brute.distances(from);
  if (avoided(from) || !distances.contains(to) || std::ranges::count(brute.words, to) == 0) {
    EXPECT_TRUE(found.empty());
    EXPECT_NE(found.explanation(), "");
    return false;
  }

  std::vector<Ladder> expected = brute.ladders(from, to, distances.at(to));
  EXPECT_EQ(all_of(found), expected);
  EXPECT_EQ(found.count(), expected.size());
  for (std::size_t rank = 0; rank < expected.size(); ++rank) {
    EXPECT_EQ(found.at(rank), expected[rank]);
    EXPECT_EQ(found.rank_of(expected[rank]), BigInt(rank));
  }
  for (std::size_t extra = 1; extra <= extra_steps; ++extra) {
    std::ranges::copy(brute.ladders(from, to, distances.at(to) + extra),
                      std::back_inserter(expected));
  }
  std::vector<Ladder> longer;
  const auto keep = [&](const Ladder& ladder) { return !longer.emplace_back(ladder).empty(); };
  for_each_ladder(graph, from, to, extra_steps, keep, constraints);
  EXPECT_EQ(longer, expected);
  return true;
}

TEST(SolveTest, MatchesBruteForceUnderEverySetOfMoves) {
  int solved = 0;
  for (unsigned seed = 0; seed < 900; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const unsigned set = seed % 15 + 1;
    const Moves moves{(set & 1) != 0, (set & 2) != 0, (set & 4) != 0, (set & 8) != 0};
    const std::size_t shortest = moves.insert || moves.remove ? 1 : 4;
    const auto word = [&] { return random_word(random, "abc", shortest, 4); };
    const BruteForce brute{random_words(random, 40, "abc", shortest, 4), moves};
    const Constraints constraints{.avoid = Words(seed % 2, word()),
                                  .allow_unlisted_goal = seed % 4 > 1};
    const std::string from = word();
    solved += compare_with_brute_force(brute, from, word(), constraints, 2);
  }
  EXPECT_GT(solved, 200);
}

TEST(SolveTest, MatchesBruteForceOnLongWordsAndLargeCliques) {
  constexpr std::string_view kMany =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  int solved = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    BruteForce brute{random_words(random, 40, "abc", 4, 4), {.anagram = seed % 2 == 0}};
    for (const char letter : kMany) brute.words.push_back(std::string("abc") + letter);
    // Padding moves the letters that differ across the edges of limbs.
    for (std::string& word : brute.words) word.insert(2, seed % 12 * 9, 'x');
    std::ranges::sort(brute.words);
    brute.words.erase(std::ranges::unique(brute.words).begin(), brute.words.end());
    solved += compare_with_brute_force(brute, brute.words.front(), brute.words[seed + 1], {}, 0);
  }
  EXPECT_GT(solved, 30);
}

TEST(SolveTest, PassesTheWordsThatItIsToldTo) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const BruteForce brute{random_words(random, 20, "abc", 3, 3), {}};
    const WordGraph graph(Lexicon::verbatim(brute.words));
    const std::string &from = brute.words[0], &via = brute.words[5], &to = brute.words.back();
    const LadderSet found = solve(graph, from, to, {.via = {via}});
    ASSERT_EQ(found.count(), solve(graph, from, via).count() * solve(graph, via, to).count());
    if (found.empty()) continue;

    std::vector<Ladder> expected = brute.ladders(from, to, *found.steps());
    std::ranges::copy(brute.ladders(from, to, *found.steps() + 1), std::back_inserter(expected));
    std::erase_if(expected,
                  [&](const Ladder& ladder) { return std::ranges::count(ladder, via) == 0; });
    std::vector<Ladder> listed;
    const auto keep = [&](const Ladder& ladder) { return !listed.emplace_back(ladder).empty(); };
    for_each_ladder(graph, from, to, 1, keep, {.via = {via}});
    ASSERT_EQ(listed, expected) << "seed " << seed;
  }
}

TEST(SolveTest, SeesAtOnceThatAWordCannotBePassed) {
  // "quay" has one neighbour. Trying every way to it would end at the time limit, by throwing.
  const WordGraph graph(Lexicon::english());
  const auto fail = [](const Ladder&) {
    ADD_FAILURE();
    return false;
  };
  for (const std::size_t extra_steps : {std::size_t{8}, SIZE_MAX / 2}) {
    for_each_ladder(graph, "cold", "warm", extra_steps, fail, {.via = {"quay"}});
  }
}

TEST(SolveTest, LeavesARegionWhoseOnlyWayOutIsUsed) {
  // Each of the 12! ways round the "a?xx" words can only come back through "aaxx".
  Words words = {"aaxy", "aayy", "zaxx"};
  for (char letter = 'a'; letter <= 'm'; ++letter) words.push_back({'a', letter, 'x', 'x'});
  std::vector<Ladder> listed;
  const auto keep = [&](const Ladder& ladder) { return !listed.emplace_back(ladder).empty(); };
  for_each_ladder(WordGraph(Lexicon::verbatim(words)), "zaxx", "aayy", SIZE_MAX / 2, keep);
  EXPECT_EQ(listed, (std::vector<Ladder>{{"zaxx", "aaxx", "aaxy", "aayy"}}));
}

TEST(SolveTest, RanksAndSamplesFarBeyondSixtyFourBits) {
  const WordGraph graph(Lexicon::load(GLADDER_TEST_CASES "/ladder/exponential.txt"));
  const LadderSet ladders = solve(graph, "aaaaaa", "zzzzzz");
  ASSERT_EQ(ladders.count(), BigInt::power_of_two(75));
  EXPECT_EQ(ladders.required_words().size(), 74U);
  EXPECT_THROW(std::ignore = ladders.at(ladders.count()), InputError);
  int in_upper_half = 0;
  for (const Ladder& ladder : ladders.sample(200, 1))
    in_upper_half += ladders.rank_of(ladder)->bit(74);
  EXPECT_NEAR(in_upper_half, 100, 30);
}

TEST(SolveTest, SamplesLaddersUniformlyAndNotBranches) {
  const LadderSet ladders = solve(WordGraph(Lexicon::english()), "black", "white");
  std::map<Ladder, int> draws;
  for (const Ladder& ladder : ladders.sample(26'000, 7)) ++draws[ladder];
  ASSERT_EQ(draws.size(), 26U);
  for (const auto& [ladder, count] : draws) EXPECT_NEAR(count, 1000, 130);
}

TEST(SolveTest, BestHasTheGreatestProductOfFrequencies) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    const Words words = random_words(random, 200, "abc", 4, 4);
    std::vector<double> frequencies(words.size());
    std::ranges::generate(frequencies, [&] { return 1 << random() % 6; });
    const Lexicon lexicon = Lexicon::from_words(words, {}, frequencies);
    const LadderSet ladders = solve(WordGraph(lexicon), words.front(), words.back());
    const auto product = [&](const Ladder& ladder) {
      double total = 1;
      for (const std::string& word : ladder) total *= lexicon.frequency(word);
      return total;
    };
    EXPECT_EQ(ladders.best(), std::ranges::max(all_of(ladders), {}, product)) << "seed " << seed;
  }
}

TEST(SolveTest, SaysWhyThereIsNoLadder) {
  const WordGraph graph(Lexicon::from_words({"cat", "cot", "dot", "pen", "pin", "sky", "cart"}));
  EXPECT_EQ(solve(graph, "cat", "dog").obstacle(), Obstacle::unlisted);
  EXPECT_EQ(solve(graph, "cat", "cart").obstacle(), Obstacle::lengths);
  EXPECT_EQ(solve(graph, "cat", "sky").obstacle(), Obstacle::no_neighbours);
  EXPECT_EQ(solve(graph, "cat", "pen").obstacle(), Obstacle::separate);
  EXPECT_EQ(solve(graph, "cat", "dot", {.avoid = {"COT"}}).obstacle(), Obstacle::avoided);
}

TEST(FindLaddersTest, TakesWordsExactlyAsGiven) {
  using Ladders = std::vector<Ladder>;
  EXPECT_EQ(find_ladders("hit", "cog", {"hot", "dot", "dog", "lot", "log", "cog"}),
            (Ladders{{"hit", "hot", "dot", "dog", "cog"}, {"hit", "hot", "lot", "log", "cog"}}));
  EXPECT_EQ(find_ladders("hit", "cog", {"hot", "dot", "dog", "lot", "log"}), Ladders{});
  EXPECT_EQ(find_ladders("a-b", "A é", {"A-b", "A b"}), Ladders{});
  EXPECT_EQ(find_ladders("a-b", "A-é", {"A-b", "A-é"}), (Ladders{{"a-b", "A-b", "A-é"}}));
  EXPECT_EQ(find_ladders("", "", {"", ""}), Ladders{Ladder(1)});
  EXPECT_EQ(find_ladders("a", "b", {}), Ladders{});
  EXPECT_THROW(std::ignore = find_ladders("a", "b", {"\xFF"}), InputError);
}

}  // namespace
}  // namespace gladder::ladder
