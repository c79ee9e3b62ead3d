#include "gladder/life/automaton.h"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "gladder/error.h"
#include "gladder/life/document.h"
#include "gladder/life/simulation.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

std::string digest_of_table(std::string_view states, std::string_view body) {
  return Automaton(
             Rule::from_file_text(fmt::format("@RULE X\n@TABLE\nn_states:{}\n{}", states, body)))
      .digest();
}

TEST(AutomatonTest, ChecksTheRuleAgainstTheGrid) {
  EXPECT_EQ(Automaton::parse("Bugs:T5,5").topology(), Topology::parse("T10,10"));
  EXPECT_THROW(std::ignore = Automaton::parse("Bugs:S20"), InputError);
  EXPECT_THROW(std::ignore = Automaton::parse("R2,C3,M0,S1..2,B0..3,NM:T0,9"), InputError);

  const Document unsuited{.rule = Rule::parse("Bugs"), .topology = Topology::parse("K20*,20")};
  EXPECT_THROW(Simulation({}, unsuited.rule, unsuited.topology), InputError);
  std::ostringstream file;
  EXPECT_THROW(write_document(file, unsuited, Format::rle), InputError);
}

TEST(AutomatonTest, DeclaresWhatItsRuleDoes) {
  EXPECT_EQ(Automaton::parse("Bugs").reach(), 5);
  EXPECT_EQ(Automaton::parse("B2/S34H").symmetries().size(), 4);
  EXPECT_EQ(Automaton::parse("B0/S8").background(), Background::live);
  EXPECT_EQ(Automaton::parse("B0/S8").period_in_time(), 1);
  EXPECT_EQ(Automaton::parse("B0/S").period_in_time(), 2);
  const Automaton board(Rule::parse("B0/S"), Topology::board({0, 0, 3, 3}, Edges::dead));
  EXPECT_TRUE(board.fills_empty_space());
  EXPECT_EQ(board.period_in_time(), 1);
}

TEST(AutomatonTest, ADigestStandsForWhatTheRuleDoes) {
  // Digests are stored in users' files.
  EXPECT_EQ(Automaton().digest(), "a20168d2ae536175");
  EXPECT_EQ(Automaton::parse("Bugs").digest(), "246754866faeb51b");

  const std::string any =
      "var a={0,1}\nvar b=a\nvar c=a\nvar d=a\nvar e=a\nvar f=a\nvar g=a\nvar h=a\n";
  const std::string moore = "neighborhood:Moore\nsymmetries:permute\n" + any;
  EXPECT_EQ(
      digest_of_table("2", moore + "a,1,1,1,0,0,0,0,0,1\n1,1,1,0,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0"),
      Automaton().digest());
  // A diagram of four neighbours, and a rule whose cells decay.
  EXPECT_EQ(digest_of_table("3",
                            "neighborhood:vonNeumann\nsymmetries:permute\nvar a={0,1,2}\nvar b=a\n"
                            "var c=a\nvar d=a\nvar x={0,2}\nvar y=x\nvar z=x\n"
                            "0,1,x,y,z,1\n1,a,b,c,d,2\n2,a,b,c,d,0"),
            Automaton::parse("/1/3V").digest());
}

TEST(AutomatonTest, DifferentRulesAndGridsHaveDifferentDigests) {
  std::set<std::string> names;
  std::set<std::string> digests;
  Samples samples(1);
  for (int i = 0; i < 200; ++i) {
    const Rule rule = i % 4 == 0 ? samples.range_rule(2) : samples.square_rule();
    const Automaton automaton(rule, Topology::parse(samples.one_of({"T9,9", "P9,9"})));
    names.insert(automaton.name());
    digests.insert(automaton.digest());
  }
  EXPECT_EQ(digests.size(), names.size());
}

TEST(AutomatonTest, KnowsTheRulesThatLiveOnHexagons) {
  for (const char* rule : {"B2/S34H", "B2o/S2m34H", "B2/S34HHistory", "R2,C0,S3-5,B4,NH"})
    EXPECT_TRUE(Automaton::parse(rule).is_hexagonal()) << rule;
  for (const char* rule : {"B3/S23", "B13/S012V", "LifeHistory", "Bugs", "JvN29", "W22"})
    EXPECT_FALSE(Automaton::parse(rule).is_hexagonal()) << rule;
  const Rule table = Rule::from_file_text(
      "@RULE T\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:rotate6\n0,1,2,0,0,0,0,1\n");
  EXPECT_TRUE(Automaton(table, {}).is_hexagonal());
}

}  // namespace
}  // namespace gladder::life
