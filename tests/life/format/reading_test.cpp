#include <fmt/format.h>

#include <cmath>
#include <random>

#include "checks.h"

namespace gladder::life {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

Pattern plain_glider() {
  return Pattern::from_window(std::vector<State>{0, 1, 0, 0, 0, 1, 1, 1, 1}, 3);
}

TEST(Reading, EveryFormOfAGlider) {
  for (const std::string& text : {
           "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"s,
           "x=3,y=3\rb o $ 2 b o $ 3 o\r"s,
           "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!"s,
           "Code: Select all\n\nx\u00A0= 3, y = 3\n.A$2.A$3A! and some words"s,
           "#r 23/3\nx = 0, y = 0\nbx$2by$3x!"s,
           "!Name: glider\n.O\n..O\n3O\n"s,
           ".*.\n..*\n***"s,
           "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n"s,
           "#Life 1.06\n1 0\n +2 1\n0 2\n1\t2\n2 2\n"s,
           "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.C\n#L $3A\n"s,
           "[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"s,
           "[M2]\n1 0 0 0 1\n1 0 0 1 1\n1 1 0 1 0\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5\n"s,
           "[ [0, 1, 0],\n  [false, 0.0, true],\n  [1, \"1\", 1], ]"s,
           "010\n001\n111"s,
           "```json\n[[0,1,0],[0,0,1],[1,1,1]]\n```\n"s,
           "Glider 1,,\n,,\nA,B,C\n\"0\",\"1\",\"0\"\n0,0,1,\n\n1,1,1\n,,\n"s,
           "sep=;\n;0,0;1,0;0,0\n;0;0;1\n;1;1;1\n"s,
           "FALSE\tTRUE\tFALSE\n0\t0\t1\n1\t1\t1\n"s,
           "\xFF\xFE"s
           "b\0o\0$\0002\0b\0o\0$\0003\0o\0!\0"s,
           "P1\n# a comment\n3 3\n0 1 0\n001 111\n"s,
           "P4 3 3\n\x40\x20\xE0"s,
       }) {
    EXPECT_EQ(cells_of(text), plain_glider()) << text;
  }
  EXPECT_EQ(cells_of("xq4_153"), cells_of("3o$2bo$bo!"));
  EXPECT_EQ(cells_of("xp2_1w1x1y11z1"), cells_of("o2bo3bo5bo5$o!"));
}

TEST(Reading, RefusalsGiveLineAndCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "f: the file is empty"},
           {"sorry!", "f:1: 'sorry!' starts no pattern"},
           {"Dear reader,\nthere is no pattern here.\n", "f:1:"},
           {"x = 3, y = 3\nbo$\n2b?o!", "f:3: '?'"},
           {"x = 3, y = 3\nbo$2", "f:2: the cells end with a count"},
           {"x = 3, y = 3\n0o!", "f:2: a count is 0"},
           {"x = 1, y = 1\n99999999999999999999o!", "f:2: a count is over"},
           {"x = 1, y = 1\n1000000000000000000o!", "f:2: the runs hold over"},
           {"x = 1, y = 2\no$\nB!", "f:3: a cell is 2"},
           {"#C\nx = 1, y = 1, rule = B3/S23:Q4\no!", "f:2: grid"},
           {"x = 1, y = 1, rule = Bugs:K20,20\no!", "f:1: R5,C0,M1,S34..58,B34..45,NM runs on :P"},
           {"x = three\no!", "f:1: write the header"},
           {"#C gladder 2: board=0,0\no!", "f:1: a newer Gladder"},
           {"!\n.O\n.?\n", "f:3: a row has only"},
           {"#Life 1.06\n1 2\n3\n", "f:3: expected two numbers"},
           {"#MCell 4.20\n#GAME Weighted Life\n", "f:2: Weighted Life needs a line #RULE"},
           {"[M2]\n*$\n4 1 2 0 0\n", "f:3: node 2 refers forward"},
           {"[M2]\n*$\n5 1 0 0 0\n", "f:3: a node of level 5 needs children of level 4"},
           {"[M2]\n*$\n4 1 0", "f:3: a node is a level and four numbers"},
           {"[M2]\n*$\n**$\n", "f:3: the file is cut off"},
           {"[M2]\n1000000 0 0 0 0\n", "f:2: the level"},
           {"xs5_33", "holds 4 cells"},
           {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds no cells"},
           {"0,1\n#N/A,1\n", "f:2: row 2, column 1 is '#N/A'"},
           {"0 1\n1\n", "f:2: row 2 has 1 cells"},
           {"0,1,x\n0,1,1\n", "f:1: row 1, column 3 is 'x'"},
           {"0,1,1\n0,,1\n", "f:2: row 2, column 2 is empty"},
           {"0 1\n-1 0\n", "f:2: row 2, column 1 is '-1'"},
           {"// A board\n[[0,1]]", "f:1: JSON has no comments"},
           {"[[0,1],\n[1,0]", "f:2: expected ',' or ']'"},
           {std::string(100000, '['), "f:1: expected 0 or 1"},
           {"P4 100000 100000\n\xFF", "cut off"},
           {"\x89PNG\r\n", "damaged"},
           {"PK\3\4", "damaged"},
       }) {
    EXPECT_THAT(refusal_of([&bytes = text] { return read_document(bytes, "f"); }),
                HasSubstr(cause));
  }
}

TEST(Reading, RunsOfEveryLengthAndStateWithLineEndsAnywhere) {
  std::mt19937 random(1);
  std::string text = "x = 0, y = 0, rule = /2/256\n";
  std::vector<Cell> cells;
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 30000;) {
      const int length = y == 0 ? 9 : 1 + static_cast<int>(random() % (random() % 8 == 0 ? 99 : 3));
      const auto state = static_cast<State>(random() % (y == 3 ? 256 : 4));
      std::string item = length > 1 ? std::to_string(length) : "";
      if (state > 24) item += static_cast<char>('o' + (state - 1) / 24);
      item += state == 0 ? '.' : static_cast<char>('A' + (state - 1) % 24);
      for (const char c : item)
        text += y > 1 && random() % 20 == 0 ? std::string{'\n', c} : std::string{c};
      for (int i = 0; i < length; ++i) cells.push_back({x++, y, state});
    }
    text += '$';
  }
  EXPECT_EQ(cells_of(text), Pattern::from_cells(cells));
}

TEST(Reading, PlacesCellsOnGridsAsGollyDoes) {
  EXPECT_EQ(cells_of("x = 3, y = 3, rule = Life:T9,6\nbo$2bo$3o!"), plain_glider().shifted(-1, -1));
  EXPECT_EQ(cells_of("x = 0, y = 0, rule = Life:T9,6\nbo$2bo$3o!"), plain_glider().shifted(-4, -3));
  EXPECT_EQ(cells_of("#MCell\n#BOARD 10x8\n#WRAP 1\n#L .A$2.A$3A"), plain_glider().shifted(-1, -1));
  const Document cut = read_document("x = 5, y = 1, rule = Life:P2,2\n5o!");
  EXPECT_EQ(cut.pattern, cells_of("2o!").shifted(-1, -1));
  EXPECT_THAT(cut.warnings, testing::ElementsAre(HasSubstr("leaves out 3")));
  EXPECT_EQ(open_document("glider", {.rule = "Bugs:T4,30"}).topology.suffix(), ":T10,30");
  EXPECT_EQ(open_document("soup:9x6", {.rule = "Life:T9,6"}).pattern,
            random_soup(9, 6).shifted(-4, -3));
}

TEST(Reading, EdgesMoveNoCell) {
  const ReadOptions torus{.edges = Edges::torus};
  const Document sized = read_document("#CXRLE Pos=5,7\nx = 10, y = 4\nbo$2bo$3o!", "", torus);
  EXPECT_EQ(sized.pattern, plain_glider().shifted(5, 7));
  EXPECT_EQ(sized.topology, Topology::board({5, 7, 14, 10}, Edges::torus));
  EXPECT_EQ(read_document("$2b2o!", "", torus).topology,
            Topology::board({2, 1, 3, 1}, Edges::torus));
  EXPECT_EQ(read_document("[[0,1]]", "", {.edges = Edges::plane}).topology, Topology());
}

TEST(Soup, IsSplitMix64RowByRow) {
  // The generator's first outputs for seed 0.
  const std::vector<std::uint64_t> words = {0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4,
                                            0x06c45d188009454f, 0xf88bb8a8724c81ec};
  std::vector<State> states;
  for (int y = 0; y < 2; ++y) {
    for (int x = 0; x < 70; ++x) states.push_back(words[2 * y + x / 64] >> x % 64 & 1);
  }
  EXPECT_EQ(open_document("soup:70x2").pattern, Pattern::from_window(states, 70));
  EXPECT_NE(random_soup(70, 2, 1), random_soup(70, 2));
  EXPECT_THROW((void)random_soup(1'000'000'000, 1'000'000'000), LimitError);
}

TEST(Soup, ACellIsLiveIfItsFractionAndTheDensityAddUpToOne) {
  const auto word = [](std::uint64_t index) {
    std::uint64_t z = 7 + (index + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  };
  for (const double percent : {0.0, 0.1, 30.0, 37.5, 50.0, 99.0, 100.0}) {
    std::vector<State> states;
    for (int y = 0; y < 40; ++y) {
      for (int x = 0; x < 70; ++x) {
        double sum = percent / 100;
        for (int bit = 0; bit < 32; ++bit) {
          const std::uint64_t index = (std::uint64_t{1} << 56) * bit + 2 * y + x / 64;
          sum += std::ldexp((word(index) >> (x % 64)) & 1, -1 - bit);
        }
        states.push_back(sum >= 1 ? 1 : 0);
      }
    }
    EXPECT_EQ(open_document(fmt::format("soup:70x40:7:{}%", percent)).pattern,
              Pattern::from_window(states, 70))
        << percent;
  }
  EXPECT_EQ(random_soup_of_density(70, 40, 0.5, 7), open_document("soup:70x40:7").pattern);
  for (const char* wrong : {"30%", "7:30", "7:%", "7:-1%", "7:101%", "7:nan%", "7:30%%", "7:"})
    EXPECT_THROW((void)open_document(fmt::format("soup:8x8:{}", wrong)), InputError) << wrong;
}

}  // namespace
}  // namespace gladder::life
