#include <fmt/format.h>

#include "checks.h"

namespace gladder::life {
namespace {

using testing::HasSubstr;
using TextPairs = std::vector<std::pair<std::string, std::string>>;

TEST(Rule, HasOneCanonicalSpelling) {
  const std::string life_as_map =
      "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
  const std::vector<std::vector<std::string>> spellings = {
      {"B3/S23", "b3/s23", "S23/B3", "B3S23", "B3/23", "23/3", "32/3", " B3 / S23 ", "life",
       "23/3/2", "B3aceijknqry/S23", life_as_map, life_as_map + "=="},
      {"B2/S", "/2", "B2", "SEEDS"},
      {"B3678/S34678", "Day & Night", "day-and-night", "DayNight"},
      {"B2/S34H", "34/2h"},
      {"B2/S013V", "b2s013v"},
      {"B2-a/S12", "B2ceikn/S12", "B2-a_S12"},
      {"W22", "w22", "Rule 22"},
      {"345/2/4", "B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "StarWars"},
      {"345/2/4H", "B2/S345/4h"},
      {"/2/3", "brians brain"},
      {"R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58", "R5,C2,M0,S33..57,B34..45,NM",
       "R5,C2,S33-57,B34-45", "r5,c1,s33-40,41-57,b34-45,nm"},
      {"R2,C2,S5-8,11,B7-8,NC", "R2,C0,S11,5-8,B7,8,NC"},
      {"R2,C0,M1,S21..21,B1..1,NC", "R2,C2,S20,B1,NC"},
      {"R2,C3,S,B3,5", "R2,C3,S,B5,3,NM"},
      {"R2,C0,M1,S6..11,B7..9,NM", "r2b7t9s6t11"},
      {"R2,C4,M1,S6..11,B7..8,NM", "g4r2b0000c0s0003f0", "R2,C4,S5-10,B7-8"},
      {"R2,C2,S,B3", "R2,C0,M1,S0..0,B3..3,NM"},
      {"R2,C0,M0,S5..9,B0..3,NM", "R2,C0,M1,S6..10,B0..3,NM"},
      {"R3,C2,S2-3,B3,N+", "r3,c0,m1,s3..4,b3..3,n+"},
      {"R1,C3,S2,B3,NW191101111", "R1,C3,S2,B3,NW018101010001010101,010"},
      {"B45/S34xzL", "b54s43zxl", "34xz/45L"},
      {"LifeHistory|B36/S23History", "Life|HighLifeHistory"},
      {"B3/S23|B36/S23", "Life|HighLife"},
      {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15"},
      {"B4678/S35678", "Vote,46789"},
      {"Cyclic,R2/T5/C4/NM", "R2/T5/C4/NM"},
      {"1DBinary,R2,W6EEAED14", "R2,W6eeaed14"},
      {"LifeHistory", "B3/S23History", "lifehistory"},
      {"B36/S23History", "HighLifeHistory"},
      {"WireWorld", "wireworld"},
  };
  for (const auto& group : spellings) {
    for (const std::string& text : group) EXPECT_EQ(Rule::parse(text).name(), group[0]) << text;
  }
  for (const NamedRule& rule : well_known_rules()) {
    if (rule.description.empty()) continue;
    EXPECT_EQ(Rule::parse(rule.name).name(), rule.spelling);
  }
}

TEST(Rule, RefusalsGiveTheCause) {
  for (const auto& [text, cause] :
       TextPairs{{"B39/S23", "'9' is not a count"},
                 {"B5/S2V", "from 0 to 4"},
                 {"B2q/S", "no letter 'q'"},
                 {"W256", "0 to 255"},
                 {"W30Super", "one-dimensional"},
                 {"RulesTable,1,0,0,0,,1", "an entry is empty"},
                 {"R2,C2,S1,B2,N@123", "6 hexadecimal digits"},
                 {"R1,C3,S1,B2,NW111101111,01", "each of the 3 states"},
                 {"R51,C2,S1,B2,NG", "at most 50"},
                 {"B3/S23|B0/S", "cannot alternate"},
                 {"B3/S23|23/3/3", "the same family, states and range"},
                 {"B3/S23@1,0", "triangles or blocks"},
                 {"M0,1,2", "16 blocks"},
                 {"B4/SLE", "from 0 to 3"},
                 {"Cyclic,R1/T1/Q4", "'Q4' has no place"},
                 {"Vote,0123History", "two-state"},
                 {"R2,C2,S5,B7,NM,P50", "random HROT rules are not supported"},
                 {"B3/S23/F0/K4/L1", "BSFKL rules are not supported"},
                 {"3D5..7/6", "Three-dimensional rules are not supported"},
                 {"MAPabc", "86, 22 or 6"},
                 {"23/3/257", "2 to 256 states"},
                 {"23/03/3", "B0"},
                 {"R501,C0,M1,S1..2,B1..2,NM", "1 to 500"},
                 {"R1,C0,M1,S1..20,B1..2,NM", "exceeds"},
                 {"R2,C2,S1,B2,NZ", "NZ is no neighbourhood"},
                 {"/2/3History", "two-state"},
                 {"", "empty"}}) {
    EXPECT_THAT(refusal_of([&spelling = text] { return Rule::parse(spelling); }), HasSubstr(cause));
  }
}

constexpr std::string_view kTableStart =
    "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

TEST(RuleFile, FaultsNameTheirLine) {
  const std::string table(kTableStart);
  const std::string tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n";
  for (const auto& [text, cause] :
       TextPairs{{table + "0,1,0,0,1", "rule:6: a transition here has 6"},
                 {table + "0,3,0,0,0,1", "rule:6: a state must be"},
                 {table + "0,a,0,0,0,1", "rule:6: 'a' is not"},
                 {table + "var a={1,2}\n0,1,0,0,0,a", "rule:7: the result"},
                 {table + "symmetries:rotate8", "rule:6: symmetries"},
                 {table + "000001", "must stay so"},
                 {tree + "2 0 1", "rule:7: a child must be"},
                 {tree + "3 0 0", "rule:7: a node's children"},
                 {tree, "num_nodes is 5"},
                 {"@RULE ../T\n", "rule:1: a rule's name"},
                 {"@RULE T\n", "@TABLE or a @TREE"}}) {
    EXPECT_THAT(refusal_of([&file = text] { return Rule::from_file_text(file); }),
                HasSubstr(cause));
  }
}

TEST(RuleFile, GivesColours) {
  const Rule rule = Rule::from_file_text(
      fmt::format("{}@COLORS\n0 0 0 200 100 0 a gradient\n1 1 2 3 nearly black\n", kTableStart));
  EXPECT_EQ(rule.colour(0), std::nullopt);
  EXPECT_EQ(rule.colour(1), (Colour{1, 2, 3}));
  EXPECT_EQ(rule.colour(2), (Colour{200, 100, 0}));
}

TEST(RuleFile, VariablesAreNotMultipliedOut) {
  std::string text = "@RULE Wide\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n";
  text += "var a={0";
  for (int state = 1; state < 256; ++state) text += fmt::format(",{}", state);
  text += "}\n";
  for (const char name : std::string("bcdefg")) text += fmt::format("var {}=a\n", name);
  const Rule rule = Rule::from_file_text(text + "0,255,a,b,c,d,e,f,g,7\n");
  EXPECT_EQ(after_reference_steps({read_document("yO!", "", {.rule = "/2/256"}).pattern, rule}, 1),
            read_document("3G$GyOG$3G!", "", {.rule = "/2/256"}).pattern.shifted(-1, -1));
}

TEST(Topology, SuffixesAreNormalised) {
  for (const auto& [text, suffix] : TextPairs{{"t30", ":T30,30"},
                                              {"T0,0", ""},
                                              {"T0,68", ":T0,68"},
                                              {"T30-35,20", ":T30-5,20"},
                                              {"K10,20", ":K10,20*"},
                                              {"K10*+3,20", ":K10*+1,20"},
                                              {"K11*+1,20", ":K11*,20"},
                                              {"s7", ":S7"}}) {
    EXPECT_EQ(Topology::parse(text).suffix(), suffix);
  }
  EXPECT_EQ(Topology::parse("P9,6").corner(), (Point{-4, -3}));
  for (const char* text : {"X3", "T3,4,", "T,4+1", "K0,5", "T3+1,4+1", "T0,4+1", "P3+1,4", "T3*,4",
                           "K3*,4*", "K4+1,4*", "S3,4", "T2000000001,1"}) {
    EXPECT_THROW((void)Topology::parse(text), InputError) << text;
  }
}

}  // namespace
}  // namespace gladder::life
