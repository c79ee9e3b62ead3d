// The suffixed rules, von Neumann's, and those that only LifeViewer has.

#include <fmt/format.h>

#include <array>
#include <random>

#include <sstream>

#include "checks.h"
#include "rule/behaviour.h"
#include "rule/definition.h"

namespace gladder::life {
namespace {

constexpr const char* kRotatingPca = "2PCA4,0,2,4,3,8,10,6,7,1,9,5,11,12,13,14,15";

TEST(RuleFamily, HasOneCanonicalSpelling) {
  const std::vector<std::vector<std::string>> spellings = {
      {"LifeSuper", "B3/S23Super", "23/3super", "Conway's Life Super"},
      {"B36/S23Investigator", "HighLifeInvestigator"},
      {"B3/S23HHistory", "LifeHHistory"},
      {"B3/S23VSuper", "lifevsuper"},
      {"B0/S8History", "S8/B0History"},
      // A base keeps its neighbourhood, though it could do with a smaller one.
      {"B/SHistory"},
      {"B/SHHistory", "MAPAAAAAAAAAAAAAAAAAAAAAAHistory"},
      {"B/SVHistory", "MAPAAAAAA==History"},
      {"MAPDw///wHistory", "W204History"},
      {"MAPASupeg", "MAPASuper"},
      {"JvN29", "jvn29", "JvN-29"},
      {"Nobili32", "JvN-32"},
      {"Hutton32", "MODJVN-32"},
      {"B2o/S2m34H", "b2-mp/s2m3omp4h"},
      {"B2/S34H", "B2omp/S34H"},
      {"2m34/2o/4H", "B2o/S2m34/C4H"},
      {"B2o/S2m34HSuper", "2m34/2oHSuper"},
      {kRotatingPca, "2pca4, 0,2,4,3, 8,10,6,7, 1,9,5,11, 12,13,14,15"},
      {"none", "None"},
      {"B23/S", "B2-3/S", "B22a3/S"},
      {"B2-ac/S", "B2-a2-c/S", "B22-ac/S", "B2-ac2/S"},
      {"B2ac/S", "B2a2c/S", "B2ac2/S"},
  };
  for (const auto& group : spellings) {
    for (const std::string& text : group) EXPECT_EQ(Rule::parse(text).name(), group[0]) << text;
  }
}

TEST(RuleFamily, RefusalsGiveTheCause) {
  const std::vector<std::pair<std::string, std::string>> refusals = {
      {"B0/S5HSuper", "add S6"},
      {"/2/3Investigator", "two-state"},
      {"LifeHistorySuper", "only one of"},
      {"NonesuchSuper", "unknown rule"},
      {"B2-a2c/S", "both with and without '-'"},
      {"B2a/SH", "it takes omp"},
      {"B1o/SH", "it takes none"},
      {"2PCA4,0,1,2", "16 numbers"},
      {std::string(kRotatingPca) + ",0", "16 numbers"},
      {"2PCA4,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,16", "from 0 to 15"},
      {"2PCA4,1,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "must be 0"}};
  for (const auto& [text, cause] : refusals) {
    EXPECT_THAT(refusal_of([&spelling = text] { return Rule::parse(spelling); }),
                testing::HasSubstr(cause));
  }
}

TEST(RuleFamily, RunsAsInGolly5) {
  // From bgolly 5.1b1: after three steps, the sum of each cell's state times 1 + x + 100y, with x
  // and y counted from the corner of the bounding box.
  const std::vector<std::pair<std::string, int>> sums = {
      {"LifeSuper", 39833709},
      {"B2/S34HSuper", 40818405},
      {"B0136/S25678History", 25499400},
      {"LifeVHistory", 24767612},
      {"B1e2ak3inqy4ny5e/SHistory", 34225763},
      {"MAPE2oSaAAbCdEfGhIjKlMnOwHistory", 28367057},
      {"B36/S23Investigator", 77052411},
      {"MAPE2oSaAInvestigator", 70954660},
      {"MAPE2oSaAAbCdEfGhIjKlMnOw", 2923962},
      {"MAPE2oSaAAbCdEfGhIjKlMnOw/2", 2946182},
      {"MAPE2oSaAAbCdEfGhIjKlMnOw/4", 6591648},
  };
  for (const auto& [spelling, expected] : sums) {
    const Rule rule = Rule::parse(spelling);
    std::minstd_rand random;
    std::vector<State> soup(64 * 64);
    for (State& cell : soup) {
      const auto bits = random();
      cell = bits % 4 < 2 ? bits / 4 % rule.states() : bits / 4 % 2 * (bits % 4 - 2);
    }
    const Pattern result = after_reference_steps({Pattern::from_window(soup, 64), rule}, 3);
    const Box box = result.bounds().value();
    BigInt sum = 0;
    for (const Cell& cell : result.cells()) {
      sum = sum + (cell.x - box.left + (cell.y - box.top) * 100 + 1) * cell.state;
    }
    EXPECT_EQ(sum, expected) << spelling;
  }
}

TEST(RuleFamily, HexagonalLettersNameTheirArrangements) {
  constexpr auto kRing =
      std::to_array<std::pair<int, int>>({{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}});
  const std::map<std::string, std::string> arrangements = {
      {"2o", "110000"}, {"2m", "101000"}, {"2p", "100100"}, {"3o", "111000"}, {"3m", "110100"},
      {"3p", "101010"}, {"4o", "001111"}, {"4m", "010111"}, {"4p", "011011"}};
  for (const auto& [letter, bits] : arrangements) {
    const Rule rule = Rule::parse(fmt::format("B{}/SH", letter));
    const std::string turns = bits + bits + ' ' + std::string(bits.rbegin(), bits.rend()) +
                              std::string(bits.rbegin(), bits.rend());
    for (unsigned live = 0; live < 64; ++live) {
      const std::string ring = fmt::format("{:06b}", live);
      unsigned square = 0;
      for (std::size_t i = 0; i < kRing.size(); ++i) {
        if (ring[i] == '1') square |= 1U << (4 - 3 * kRing[i].second - kRing[i].first);
      }
      EXPECT_EQ(square_table_of(RuleDefinition::of(rule)).value()[square],
                turns.find(ring) != turns.npos)
          << letter << ' ' << ring;
    }
  }
}

TEST(RuleFamily, AHexagonalMapStaysAMapInFiles) {
  const auto in_file = [](const std::string& rule) {
    std::ostringstream out;
    write_document(out, read_document("o!", "", {.rule = rule}), Format::rle);
    return out.str();
  };
  // Golly has no letters for this neighbourhood.
  for (const std::string suffix : {"", "/4", "Investigator"}) {
    const std::string map = "MAPFAAgAAgAAAAAAIAAgAAAAA" + suffix;
    EXPECT_THAT(Rule::parse(map).name(), testing::HasSubstr("2o/"));
    EXPECT_THAT(in_file(map), testing::HasSubstr("= " + map));
  }
  EXPECT_THAT(in_file("B2o/S2m34H"), testing::HasSubstr("= B2o/S2m34H"));
}

TEST(RuleFamily, PcaParticlesMoveAndThenFollowTheTable) {
  const Pattern all_four = Pattern::from_cells(std::vector<Cell>{{0, 0, 15}});
  EXPECT_EQ(after_reference_steps({all_four, Rule::parse(kRotatingPca)}, 1),
            Pattern::from_cells(std::vector<Cell>{{0, 1, 8}, {-1, 0, 1}, {0, -1, 2}, {1, 0, 4}}));
}

TEST(RuleFamily, NoneChangesNothing) {
  const Document picture = read_document("x = 3, y = 2, rule = none\nyOA$.BpA!");
  EXPECT_EQ(after_reference_steps(picture, 3), picture.pattern);
}

}  // namespace
}  // namespace gladder::life
