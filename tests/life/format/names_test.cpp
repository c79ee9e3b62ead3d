// The names of rules.

#include <set>

#include "checks.h"

namespace gladder::life {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string rule_called(std::string_view name) { return Rule::parse(name).name(); }

std::vector<std::string_view> names_found_by(std::string_view word) {
  std::vector<std::string_view> names;
  for (const NamedRule& rule : search_well_known_rules(word)) names.push_back(rule.name);
  return names;
}

TEST(RuleNames, AreEachListedOnce) {
  std::set<std::string_view> seen;
  for (const NamedRule& rule : well_known_rules()) {
    EXPECT_TRUE(seen.insert(rule.name).second) << rule.name;
  }
  EXPECT_GT(seen.size(), 640U);
}

TEST(RuleNames, EachMeansItsSpelling) {
  for (const auto& [name, spelling, description] : well_known_rules()) {
    SCOPED_TRACE(name);
    // A rule file that is installed in Golly may have taken the name.
    if (rule_called(name) == name && name != spelling) continue;
    EXPECT_EQ(rule_called(name), rule_called(spelling));
    EXPECT_NO_THROW((void)Automaton::parse(name));
  }
}

TEST(RuleNames, SignsCount) {
  EXPECT_EQ(rule_called("Conway"), "B3/S23");
  EXPECT_EQ(rule_called("Conway++"), "B3/S234c");
  EXPECT_EQ(rule_called("conway ++"), "B3/S234c");
  EXPECT_EQ(rule_called("Conway--"), "B3/S2-ei3");
  EXPECT_EQ(rule_called("Conway+-1"), rule_called("B3/S23-inqy4aikqtwz"));
  for (const char* name : {"Conway+", "Conway-", "Life++", "Life*", "HighLife#"}) {
    EXPECT_THROW((void)Rule::parse(name), InputError) << name;
  }
}

TEST(RuleNames, AnExactMatchComesFirst) {
  EXPECT_EQ(rule_called("HexLife"), rule_called("B3o/S234-o6H"));
  EXPECT_EQ(rule_called("Hex Life"), rule_called("B2o3m56/S2-p4oH"));
  EXPECT_NE(rule_called("boatLife"), rule_called("BoatLife"));
  EXPECT_THAT(refusal_of([] { return Rule::parse("BOATLIFE"); }),
              HasSubstr("could mean 'BoatLife' or 'boatLife'"));
  // Two names of one rule leave no doubt.
  EXPECT_EQ(rule_called("long-life"), "B345/S5");
}

TEST(RuleNames, OtherwiseSpellingIsFree) {
  for (const char* name : {"LeapLife", "leaplife", "Leap Life", "leap_life", "LEAP-LIFE"}) {
    EXPECT_EQ(rule_called(name), "B2n3/S23-q") << name;
  }
  EXPECT_EQ(rule_called("Brian’s Brain"), "/2/3");
  EXPECT_EQ(rule_called("LeapLifeHistory"), "B2n3/S23-qHistory");
  const Document knight = read_document("x = 1, y = 1, rule = 9:43 at Knight:T8,9\no!");
  EXPECT_EQ(knight.rule.name() + knight.topology.suffix(), "237/34578/4:T8,9");
}

TEST(RuleNames, ReleasedOnesKeepTheirMeaning) {
  EXPECT_EQ(rule_called("Bugs"), "R5,C0,M1,S34..58,B34..45,NM");
  EXPECT_EQ(rule_called("Majority"), "R4,C0,M1,S41..81,B41..81,NM");
  for (const NamedRule& rule : well_known_rules()) {
    if (rule.description.empty()) continue;
    std::string typed;
    for (const unsigned char c : rule.name) {
      if (std::isalnum(c) != 0) typed += static_cast<char>(std::tolower(c));
    }
    EXPECT_EQ(rule_called(typed), rule.spelling) << typed;
  }
}

TEST(RuleNames, AnUnknownOneGetsTheNearest) {
  const auto refusal = [](const char* name) {
    return refusal_of([&] { return Rule::parse(name); });
  };
  EXPECT_THAT(refusal("LeapLfie"), HasSubstr("did you mean 'LeapLife'?"));
  EXPECT_THAT(refusal("Conquerors"), HasSubstr("'Conquerors and Colonizers'"));
  EXPECT_THAT(refusal("Qwxzzy"), testing::Not(HasSubstr("did you mean")));
}

TEST(RuleNames, CanBeSearched) {
  EXPECT_THAT(names_found_by("leap"), ElementsAre("LeapLife", "Leaplized D&N"));
  EXPECT_THAT(names_found_by("b36/s23"), Contains("HighLife"));
  EXPECT_THAT(names_found_by("LeapLfie"), ElementsAre("LeapLife"));
  EXPECT_THAT(names_found_by("Qwxzzy"), IsEmpty());
  EXPECT_EQ(names_found_by("").size(), well_known_rules().size());
}

TEST(Topology, AMissingSideIsZero) {
  for (const auto& [suffix, meaning] :
       std::vector<std::pair<std::string, std::string>>{{":", ""},
                                                        {":T", ""},
                                                        {":P", ""},
                                                        {":T,20", ":T0,20"},
                                                        {":T20,", ":T20,20"},
                                                        {":P,20", ":P0,20"}}) {
    EXPECT_EQ(read_document("x = 1, y = 1, rule = Life" + suffix + "\no!").topology.suffix(),
              meaning);
    EXPECT_EQ(open_document("o!", {.rule = "Life" + suffix}).topology.suffix(), meaning);
  }
}

}  // namespace
}  // namespace gladder::life
