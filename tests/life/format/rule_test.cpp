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
      {"W22", "w22"},
      {"345/2/4", "B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "StarWars"},
      {"345/2/4H", "B2/S345/4h"},
      {"/2/3", "brians brain"},
      {"R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58", "R5,C2,M0,S33..57,B34..45,NM",
       "R5,C2,S33-57,B34-45", "r5,c1,s33-40,41-57,b34-45,nm"},
      {"R2,C2,S5-8,11,B7-8,NC", "R2,C0,S11,5-8,B7,8,NC"},
      {"R2,C0,M1,S21..21,B1..1,NC", "R2,C2,S20,B1,NC"},
      {"R2,C3,S,B3,5", "R2,C3,S,B5,3,NM"},
      {"LifeHistory", "B3/S23History", "lifehistory"},
      {"B36/S23History", "HighLifeHistory"},
      {"WireWorld", "wireworld"},
  };
  for (const auto& group : spellings) {
    for (const std::string& text : group) EXPECT_EQ(Rule::parse(text).name(), group[0]) << text;
  }
  for (const NamedRule& rule : well_known_rules()) {
    EXPECT_EQ(Rule::parse(rule.name).name(), rule.spelling);
  }
}

TEST(Rule, RefusalsGiveTheCause) {
  for (const auto& [text, cause] : TextPairs{{"B39/S23", "'9' is not a count"},
                                             {"B5/S2V", "from 0 to 4"},
                                             {"B2q/S", "no letter 'q'"},
                                             {"W31", "even"},
                                             {"MAPabc", "86, 22 or 6"},
                                             {"23/3/257", "2 to 256 states"},
                                             {"23/03/3", "B0"},
                                             {"R501,C0,M1,S1..2,B1..2,NM", "1 to 500"},
                                             {"R1,C0,M1,S1..20,B1..2,NM", "exceeds"},
                                             {"R2,C2,S1,B2,NX", "NM, NN or NC"},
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
  for (const char* text : {"", "X3", "T", "T3,", "K0,5", "T3+1,4+1", "T0,4+1", "P3+1,4", "T3*,4",
                           "K3*,4*", "K4+1,4*", "S3,4", "T2000000001,1"}) {
    EXPECT_THROW((void)Topology::parse(text), InputError) << text;
  }
}

}  // namespace
}  // namespace gladder::life
