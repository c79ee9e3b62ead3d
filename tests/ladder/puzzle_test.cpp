#include "gladder/ladder/puzzle.h"

#include <gtest/gtest.h>

#include "brute_force.h"
#include "gladder/error.h"
#include "lexicon/offensive_words.h"

namespace gladder::ladder {
namespace {

TEST(PuzzleTest, MeetsItsOptionsWithCommonPoliteWords) {
  const WordGraph graph(Lexicon::english());
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const PuzzleOptions options{3 + seed % 3, 2 + seed % 5, seed % 2 == 0, false, seed};
    const Ladder solution = make_puzzle(graph, options).value();
    EXPECT_EQ(make_puzzle(graph, options), solution);
    const LadderSet ladders = solve(graph, solution.front(), solution.back());
    EXPECT_EQ(ladders.steps(), options.par);
    EXPECT_TRUE(ladders.rank_of(solution));
    EXPECT_TRUE(!options.unique || ladders.count() == 1);
    for (const std::string& word : solution) {
      EXPECT_EQ(word.size(), options.length);
      EXPECT_GT(graph.lexicon().frequency(word), graph.lexicon().frequency("ablate"));
      EXPECT_FALSE(is_offensive(word));
    }
  }
}

TEST(PuzzleTest, NeverOffersABlockedWordButAcceptsOne) {
  const WordGraph graph(Lexicon::from_words({"dame", "damn", "darn"}));
  EXPECT_EQ(make_puzzle(graph, {.par = 2}), std::nullopt);
  EXPECT_TRUE(solve_politely(graph, "dame", "darn").empty());
  EXPECT_EQ(check(graph, {"dame", "damn", "darn"}).wrong_step, std::nullopt);
  EXPECT_TRUE(is_offensive("Damning"));
}

TEST(PuzzleTest, ShowsThatAParIsOutOfReachWithoutASearchFromEveryWord) {
  Words words(std::size_t{1} << 16);
  for (std::size_t number = 0; number < words.size(); ++number) {
    for (int shift = 0; shift < 16; shift += 2) words[number] += "acgt"[(number >> shift) & 3];
  }
  EXPECT_EQ(make_puzzle(WordGraph(Lexicon::verbatim(words)), {.length = 8, .par = 20}),
            std::nullopt);
}

TEST(PuzzleTest, CheckNamesTheFirstWrongStep) {
  const WordGraph graph(Lexicon::english());
  EXPECT_EQ(check(graph, {"cat", "bat", "bot", "dot"}).par, 2U);
  EXPECT_EQ(check(graph, {"cat", "cot", "dog", "zzz"}).wrong_step, 2U);
  EXPECT_EQ(check(graph, {"cat", "cxt", "cot"}).wrong_step, 1U);
  EXPECT_EQ(check(graph, {"cat", "cat"}).wrong_step, 1U);
}

TEST(PuzzleTest, DatesMustExist) {
  EXPECT_EQ(seed_for_date("2024-02-29"), 20240229U);
  EXPECT_THROW(std::ignore = seed_for_date("2025-02-29"), InputError);
  EXPECT_THROW(std::ignore = seed_for_date("01/02/2024"), InputError);
}

}  // namespace
}  // namespace gladder::ladder
