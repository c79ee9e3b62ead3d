// Clustering, correction and the least distance, against comparing every pair of strings.

#include "gladder/ladder/cluster.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <sstream>

#include "gladder/error.h"
#include "gladder/ladder/statistics.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

using Read = std::pair<std::u32string, std::uint64_t>;

/// A kind of data that takes its own way through the search.
struct Library {
  const char* name;
  std::u32string letters;
  std::size_t shortest;
  std::size_t longest;
  std::size_t molecules;
  std::u32string adapter = {};
};

std::u32string chinese(std::size_t count) {
  std::u32string letters;
  while (letters.size() < count) letters += static_cast<char32_t>(U'一' + letters.size());
  return letters;
}

const std::vector<Library> kLibraries = {
    {"Crowded", U"ACGT", 6, 6, 900},
    {"Sparse", U"ACGT", 32, 32, 500},
    {"WithN", U"ACGTACGTN", 9, 9, 600},
    {"Binary", U"AB", 14, 14, 600},
    {"Adapter", U"ACGT", 6, 6, 500, U"GATTACAGATTACA"},
    {"LongAdapter", U"ACGTN", 5, 5, 500, U"GATTACAGATTACAGATTACAGATTACAGATTACA"},
    {"Long", U"ACGT", 70, 70, 350},
    {"Lengths", U"abcdé", 1, 5, 500},
    {"Cliques", chinese(900), 1, 2, 1100},
    {"WideLetters", chinese(3000), 7, 7, 400}};

/// Molecules and their misreadings, in the order of the rows.
std::vector<Read> make_reads(const Library& library, std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto letter = [&] { return library.letters[random() % library.letters.size()]; };
  std::map<std::u32string, std::uint64_t> counts;
  for (std::size_t molecule = 0; molecule < library.molecules; ++molecule) {
    std::u32string read(library.shortest + random() % (library.longest - library.shortest + 1), 0);
    std::ranges::generate(read, letter);
    read.insert(0, library.adapter);
    for (std::uint64_t most = 1 << random() % 6, left = random() % 5; left-- > 0;
         most = most / 2 + 1) {
      counts[read] += random() % (most + 2);
      read[random() % read.size()] = letter();
    }
  }
  std::vector<Read> reads(counts.begin(), counts.end());
  std::ranges::stable_sort(reads, std::greater(), &Read::second);
  return reads;
}

Lexicon counted(const std::vector<Read>& reads) {
  ListEntries entries;
  for (const auto& [sequence, count] : reads) {
    entries.words.push_back(to_utf8(sequence));
    entries.frequencies.push_back(static_cast<double>(count));
  }
  return Lexicon::read(entries, {.counting = Counting()});
}

/// Counts no further than 8, and gives that for different lengths too.
std::size_t hamming(const std::u32string& a, const std::u32string& b) {
  if (a.size() != b.size()) return 8;
  std::size_t distance = 0;
  const char32_t* const end = a.data() + a.size();
  for (const char32_t *x = a.data(), *y = b.data(); x != end && distance < 8; ++x, ++y) {
    distance += *x != *y;
  }
  return distance;
}

using Neighbours = std::vector<std::vector<std::pair<std::size_t, std::size_t>>>;

/// For each of `reads`, the others that are at most `most` away, with their distances.
Neighbours neighbours_within(std::size_t most, const std::vector<Read>& reads,
                             const std::vector<Read>& others) {
  Neighbours near(reads.size());
  for (std::size_t a = 0; a < reads.size(); ++a) {
    for (std::size_t b = 0; const Read& other : others) {
      const std::size_t distance = hamming(reads[a].first, other.first);
      if (distance <= most) near[a].emplace_back(distance, b);
      ++b;
    }
  }
  return near;
}

std::string row_of(const Read& read, const std::u32string& target) {
  return fmt::format("{}\t{}\t{}\n", to_utf8(read.first), read.second, to_utf8(target));
}

std::string plain_clusters(const std::vector<Read>& reads, const Neighbours& near,
                           const ClusterOptions& options) {
  std::vector<std::size_t> heads(reads.size(), SIZE_MAX);
  std::string rows;
  for (std::size_t row = 0; row < reads.size(); ++row) {
    std::vector<std::size_t> open;
    if (heads[row] == SIZE_MAX) open.push_back(heads[row] = row);
    while (!open.empty()) {
      const std::size_t from = open.back();
      open.pop_back();
      for (const auto& [distance, to] : near[from]) {
        if (distance > options.distance || heads[to] != SIZE_MAX) continue;
        if (options.method == ClusterMethod::directional &&
            reads[from].second + 1 < 2 * reads[to].second)
          continue;
        heads[to] = row;
        open.push_back(to);
      }
    }
    rows += row_of(reads[row], reads[heads[row]].first);
  }
  return rows;
}

std::string text_of(const AssignedReads& rows) {
  std::ostringstream out;
  rows.write(out);
  return out.str();
}

class SequencesTest : public testing::TestWithParam<Library> {
 protected:
  static std::uint32_t seed() {
    return 1 + (GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0);
  }
};

INSTANTIATE_TEST_SUITE_P(, SequencesTest, testing::ValuesIn(kLibraries),
                         [](const auto& test) { return test.param.name; });

TEST_P(SequencesTest, ClustersAreThoseOfAPlainSearch) {
  const std::vector<Read> reads = make_reads(GetParam(), seed());
  const Neighbours near = neighbours_within(3, reads, reads);
  const Lexicon lexicon = counted(reads);
  for (const auto method : {ClusterMethod::directional, ClusterMethod::components}) {
    for (std::size_t distance = 0; distance <= 3; ++distance) {
      const Clusters found = cluster(lexicon, {distance, method});
      ASSERT_TRUE(text_of(found.rows) == plain_clusters(reads, near, {distance, method}))
          << "distance " << distance << ", method " << static_cast<int>(method);
      EXPECT_EQ(found.rows.groups().size(), found.clusters);
    }
  }
}

TEST_P(SequencesTest, CorrectionsAreThoseOfAPlainSearch) {
  const std::vector<Read> reads = make_reads(GetParam(), seed());
  // The whitelist lacks one of the reads' letters, and has one of its own.
  std::vector<Read> listed = {{U"Z", 1}};
  for (std::size_t at = 0; at < reads.size(); at += 2) {
    if (reads[at].first.find(U'N') == std::u32string::npos) listed.push_back(reads[at]);
  }
  Neighbours near = neighbours_within(2, reads, listed);
  for (auto& others : near)
    std::partial_sort(others.begin(), others.begin() + std::min<std::size_t>(2, others.size()),
                      others.end());
  for (std::size_t distance = 0; distance <= 2; ++distance) {
    std::string rows;
    std::map<std::string, std::uint64_t> totals;
    for (std::size_t at = 0; at < reads.size(); ++at) {
      const auto& others = near[at];
      const std::string fate = others.empty() || others[0].first > distance ? "unmatched"
                               : others[0].first == 0                       ? "exact"
                               : others.size() > 1 && others[1].first == others[0].first
                                   ? "ambiguous"
                                   : "corrected";
      totals[fate] += reads[at].second;
      rows +=
          row_of(reads[at],
                 fate == "exact" || fate == "corrected" ? listed[others[0].second].first : U"-");
    }
    const Corrections found = correct(counted(reads), counted(listed), distance);
    ASSERT_TRUE(text_of(found.rows) == rows) << "distance " << distance;
    EXPECT_EQ(
        std::tuple(found.exact, found.corrected, found.ambiguous, found.unmatched),
        std::tuple(totals["exact"], totals["corrected"], totals["ambiguous"], totals["unmatched"]));
  }
}

TEST_P(SequencesTest, TheClosestPairsAreThoseOfAPlainSearch) {
  std::vector<Read> reads = make_reads(GetParam(), seed());
  std::ranges::sort(reads, {},
                    [](const Read& read) { return std::pair(read.first.size(), read.first); });
  for (const std::size_t least : {1, 2, 3, 6}) {
    std::vector<Read> code;
    for (const Read& read : reads) {
      const auto is_near = [&](const Read& other) {
        return hamming(read.first, other.first) < least;
      };
      if (std::ranges::none_of(code, is_near)) code.push_back(read);
    }
    std::map<std::size_t, std::vector<std::pair<std::size_t, std::size_t>>> pairs;
    const Neighbours near = neighbours_within(std::min<std::size_t>(least + 1, 7), code, code);
    for (std::size_t a = 0; a < code.size(); ++a) {
      for (const auto& [distance, b] : near[a]) {
        if (a < b) pairs[distance].emplace_back(a, b);
      }
    }
    const ClosestPairs found = closest_pairs(WordGraph(counted(code), {.anagram = least == 2}));
    if (pairs.empty()) {
      EXPECT_GT(found.distance.value_or(SIZE_MAX), least + 1);
      continue;
    }
    const auto& [distance, closest] = *pairs.begin();
    ASSERT_EQ(std::pair(found.distance, found.pair_count),
              std::pair(std::optional(distance), closest.size()));
    ASSERT_EQ(found.pairs.size(), std::min(closest.size(), ClosestPairs::kMaxPairs));
    for (std::size_t at = 0; const WordPair& pair : found.pairs) {
      const auto [a, b] = closest[at++];
      ASSERT_EQ(pair, WordPair(to_utf8(code[a].first), to_utf8(code[b].first)));
    }
  }
}

TEST(ClusterTest, ThreadsChangeNothing) {
  const Library many{"", U"ACGT", 9, 9, 12'000, U"ACGTACGT"};
  const Lexicon reads = counted(make_reads(many, 1));
  const Lexicon listed = counted(make_reads(many, 2));
  for (const std::size_t distance : {1, 2}) {
    const auto results = [&](int threads) {
      std::vector<double> shares;
      const Context context{.threads = threads, .progress = [&](double done) {
                              shares.push_back(done);
                              return true;
                            }};
      const std::string rows = text_of(cluster(reads, {distance}, context).rows);
      EXPECT_TRUE(std::ranges::is_sorted(shares) && shares.back() <= 1);
      return rows + text_of(cluster(reads, {distance, ClusterMethod::components}, context).rows) +
             text_of(correct(reads, listed, distance, context).rows);
    };
    EXPECT_TRUE(results(1) == results(5));
  }
}

TEST(ClusterTest, MemoryFollowsTheSequencesAndNotThePairs) {
  // Every sequence of 7 letters: 1.7 million pairs, which would take 14 MB.
  std::vector<Read> reads;
  for (std::uint32_t number = 0; number < 1 << 14; ++number) {
    std::u32string sequence;
    for (int at = 0; at < 14; at += 2) sequence += U"ACGT"[(number >> at) & 3];
    reads.emplace_back(sequence, 1 + number % 3 * 9);
  }
  const Clusters found = cluster(counted(reads), {.distance = 2}, {.memory = 1 << 20});
  EXPECT_EQ(found.rows.size(), reads.size());
}

TEST(ClusterTest, CountsAreExactUpToTheLimit) {
  const auto clusters = [](double one, double other) {
    return cluster(Lexicon::verbatim_counts({{"AA", "AC"}, {one, other}})).clusters;
  };
  const double large = 1e15;
  EXPECT_EQ(clusters(2 * large - 1, large), 1U);
  EXPECT_EQ(clusters(2 * large - 2, large), 2U);
  EXPECT_THROW(clusters(9 * large, large), LimitError);
  EXPECT_THROW(clusters(1e300, 1), LimitError);
  EXPECT_THROW(clusters(1.5, 1), InputError);
  EXPECT_THROW(clusters(-1, 1), InputError);
}

TEST(ClusterTest, GraphemesAreLettersInBothLists) {
  const Lexicon listed = Lexicon::read(ListEntries{{"काला", "माली"}}, {.graphemes = true});
  const Lexicon reads = listed.count_alike(ListEntries{{"क्षिला", "क्षिला", "काली", "अब"}});
  EXPECT_EQ(text_of(correct(reads, listed).rows), "क्षिला\t2\tकाला\nअब\t1\t-\nकाली\t1\t-\n");
  EXPECT_THROW(std::ignore = correct(reads, Lexicon::english()), InputError);
}

TEST(ClosestPairsTest, FarPairsAreFoundToo) {
  const WordGraph few(Lexicon::verbatim({std::string(40, 'a'), std::string(40, 'b'),
                                         std::string(9, 'c') + std::string(31, 'a'), "c"}));
  EXPECT_EQ(
      closest_pairs(few).fields().to_json(),
      fmt::format(
          R"({{"least_distance":9,"least_distance_over":null,"closest_pair_count":1,"closest_pairs":[["{:a<40}","{:a<40}"]],"duplicates":0}})",
          "", "ccccccccc"));
  EXPECT_FALSE(closest_pairs(WordGraph(Lexicon::verbatim({"a", "bb"}))).distance);
}

}  // namespace
}  // namespace gladder::ladder
