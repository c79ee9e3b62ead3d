// Rules that differ from step to step or from place to place must survive being saved.

#include <sstream>

#include "checks.h"
#include "life/engine/family_rules.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

std::string saved_as(const Document& document, Format format) {
  std::ostringstream out;
  write_document(out, document, format);
  return out.str();
}

Document after_steps(Document document, int generations) {
  document.pattern = after_reference_steps(document, generations);
  return document;
}

TEST(EveryFamily, ReadsItsOwnSpelling) {
  Samples samples(1);
  FamilyRules rules([&](int low, int high) { return samples.between(low, high); });
  for (int i = 0; i < 200; ++i) {
    const Rule rule = rules.of_family(1 + (i % (FamilyRules::kFamilies - 1)));
    const Topology grid = Topology::parse("T20,20");
    const Rule again = Rule::parse(rule.name());
    EXPECT_EQ(again.name(), rule.name());
    EXPECT_EQ(Automaton(again, grid).digest(), Automaton(rule, grid).digest()) << rule.name();
  }
}

TEST(EveryFamily, GoesOnFromASavedFileAsIfItHadNotStopped) {
  Samples samples(2);
  FamilyRules rules([&](int low, int high) { return samples.between(low, high); });
  for (int i = 0; i < 200; ++i) {
    const int family = i % 2 == 0 ? samples.between(1, 17) : samples.between(5, 11);
    Document start{.rule = rules.of_family(family)};
    const bool is_row = samples.one_in(6) && family >= 9 && family <= 11;
    start.topology = Topology::parse(is_row ? "T18,1" : samples.one_of({"T18,16", "P16,18"}));
    try {
      if (samples.one_in(2)) start.topology = Automaton(start.rule).topology();
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("needs a bounded grid"));
    }
    start.pattern = samples.soup(6, is_row ? 1 : 6, start.rule.states())
                        .shifted(samples.between(-8, -6), is_row ? 0 : samples.between(-8, -6));
    const Document middle = after_steps(start, samples.between(0, 3));
    const Pattern expected = after_reference_steps(middle, 3);
    for (const Format format : {Format::rle, Format::macrocell, Format::mcell}) {
      const std::string text = saved_as(middle, format);
      EXPECT_EQ(after_reference_steps(read_document(text), 3), expected)
          << start.rule.name() << '\n'
          << text;
    }
  }
}

TEST(Alternating, StartsWithItsFirstRuleWhateverTheGeneration) {
  const Document odd = read_document("#CXRLE Pos=0,0 Gen=7\nx = 1, y = 1, rule = B1/S|B/S\no!");
  EXPECT_EQ(after_reference_steps(odd, 1).population(), 8);
  EXPECT_EQ(after_reference_steps(odd, 2).population(), 0);
  EXPECT_THAT(saved_as(after_steps(odd, 1), Format::rle), testing::HasSubstr("B/S|B1/S"));
}

TEST(Margolus, HasABlockAtTheTopLeftOfTheFile) {
  // In this gas, a lone cell crosses its block diagonally.
  for (const char* const place : {"0,0", "1,0", "-3,5"}) {
    const Document gas = read_document(fmt::format(
        "#CXRLE Pos={}\nx = 1, y = 1, rule = M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15\no!", place));
    EXPECT_EQ(after_reference_steps(gas, 5), gas.pattern.shifted(5, 5)) << place;
  }
}

TEST(Margolus, KeepsItsBlocksOnAnotherGrid) {
  const std::string gas = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
  const Document start = read_document("o!", "", {.rule = gas});
  for (const std::string grid : {"T10,10", "T12,10", "P11,12"}) {
    const std::string spelled = fmt::format("{}:{}", gas, grid);
    for (const Document& moved :
         {with_topology(start, Topology::parse(grid)), with_rule(start, spelled),
          read_document("o!", "", {.rule = spelled})}) {
      EXPECT_EQ(after_reference_steps(moved, 3), start.pattern.shifted(3, 3)) << grid;
    }
  }
}

TEST(Wolfram, AnotherRuleWithTheTableOfOneStaysTwoDimensional) {
  const Document row = read_document("bo!", "", {.rule = "WeightedLife,NW1,ME2,RS2,RS3,RB1:P4,1"});
  EXPECT_EQ(after_reference_steps(row, 1), row.pattern);
  EXPECT_EQ(after_reference_steps(read_document(saved_as(row, Format::rle)), 1), row.pattern);
}

TEST(MCell, ARangeOnThePlaneIsWrittenForGolly) {
  EXPECT_THAT(saved_as(read_document("3o!", "", {.rule = "Bugs"}), Format::mcell),
              testing::HasSubstr("#GOLLY R5,"));
}

TEST(MCell, SavingSaysWhereGollyWouldRunOtherCells) {
  const auto loses_meaning = [](const std::string& head) {
    std::ostringstream out;
    return !write_document(out, read_document(head + "\n3o$o$bo!"), Format::mcell).empty();
  };
  EXPECT_FALSE(loses_meaning("#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B3/S23:P10,10"));
  EXPECT_FALSE(loses_meaning("#CXRLE Pos=-5,-5\nx = 3, y = 3, rule = B3/S23:T10,10"));
  EXPECT_TRUE(loses_meaning("#CXRLE Pos=-5,-5\nx = 3, y = 3, rule = B3/S23:P10,10"));
  EXPECT_TRUE(loses_meaning("#CXRLE Pos=1,0\nx = 3, y = 3, rule = R1,C2,S3,B4,NL"));
  EXPECT_TRUE(loses_meaning("#CXRLE Pos=0,0 Gen=1\nx = 3, y = 3, rule = B01/S2"));
}

TEST(MCell, ABoardWithoutWrapHasDeadEdges) {
  EXPECT_EQ(read_document("#MCell 4.20\n#BOARD 8x6\n#L A").topology.suffix(), ":P8,6");
}

TEST(MCell, WritesItsOwnGamesAsItReadsThem) {
  const std::string head = "#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n";
  EXPECT_THAT(saved_as(read_document(head + "#BOARD 8x6\n#WRAP 1\n#L AB"), Format::mcell),
              testing::StartsWith(head));
  EXPECT_THAT(refusal_of([] { return read_document("#MCell 4.20\n#GAME User DLL\n#L A"); }),
              testing::HasSubstr(":2: MCell's game 'User DLL' is not supported"));
}

}  // namespace
}  // namespace gladder::life
