#include "gladder/ladder/statistics.h"

#include <gtest/gtest.h>

#include "brute_force.h"
#include "gladder/error.h"

namespace gladder::ladder {
namespace {

TEST(StatisticsTest, DiameterAndItsPairsMatchBruteForce) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const BruteForce brute{random_words(random, 2 + 2 * seed, "abc", 3, 4),
                           {true, seed % 2 == 0, seed % 2 == 0, seed % 3 == 0}};
    std::map<std::size_t, std::uint64_t> pairs_at = {{0, 0}};
    for (const std::string& from : brute.words) {
      for (const auto& [to, steps] : brute.distances(from)) pairs_at[steps] += from < to;
    }
    const WordGraph graph(Lexicon::verbatim(brute.words), brute.moves);
    EXPECT_EQ(statistics(graph).edges, pairs_at.contains(1) ? pairs_at[1] : 0);
    const Diameter found = diameter(graph, 1);
    EXPECT_EQ(found.steps, pairs_at.rbegin()->first);
    EXPECT_EQ(found.pair_count, pairs_at.rbegin()->second);
    for (const auto& [a, b] : found.pairs) EXPECT_EQ(solve(graph, a, b).steps(), found.steps);
  }
}

TEST(StatisticsTest, SweepsARegularGraphAlikeOnAnyThreads) {
  // All words of two letters out of 40: each is in two large cliques, and no bound closes any.
  Words words;
  for (char a = 'A'; a < 'A' + 40; ++a) {
    for (char b = 'A'; b < 'A' + 40; ++b) words.push_back({a, b});
  }
  const WordGraph graph(Lexicon::verbatim(words));
  EXPECT_EQ(statistics(graph).edges, 1600U * 39);
  const Diameter found = diameter(graph, 1);
  EXPECT_EQ(found.steps, 2U);
  EXPECT_EQ(found.pair_count, 1600U * 39 * 39 / 2);
  EXPECT_EQ(diameter(graph, 3).pair_count, found.pair_count);
  EXPECT_EQ(diameter(graph, 3).pairs, found.pairs);
  EXPECT_THROW(std::ignore = diameter(graph, 1, [](double) { return false; }), Interrupted);
}

}  // namespace
}  // namespace gladder::ladder
