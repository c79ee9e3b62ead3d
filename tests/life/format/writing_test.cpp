#include <fmt/format.h>

#include <sstream>

#include "checks.h"

namespace gladder::life {
namespace {

using enum Format;

std::string written(const Document& document, Format format) {
  std::ostringstream out;
  write_document(out, document, format);
  return out.str();
}

TEST(Writing, EveryFormatCanBeStopped) {
  const Document document = open_document("soup:600x600");
  for (int format = 0; format <= static_cast<int>(zip); ++format) {
    std::ostringstream out;
    const Context stopped{.progress = [](double /*done*/) { return false; }};
    EXPECT_THROW(write_document_within(out, document, static_cast<Format>(format), stopped),
                 Interrupted);
    EXPECT_LT(out.view().size(), 100) << format;
  }
  // This one is too short to be stopped before it is compressed.
  std::ostringstream out;
  const Context stopped{.progress = [](double /*done*/) { return false; }};
  EXPECT_THROW(write_document_within(out, open_document("glider"), zip, stopped), Interrupted);
}

TEST(Writing, FormatsWithCoordinatesKeepEverything) {
  std::vector<Document> documents;
  for (const char* rule : {"Life", "B2/S34H", "B0/S2", "W110", "Bugs:T90,80", "R2,C2,S3,5,B4",
                           "B36/S23:K80*+1,70", "B3/S23:T0,68", "345/2/200", "LifeHistory:S80"}) {
    Document& document = documents.emplace_back(open_document("soup:70x37", {.rule = rule}));
    document.pattern = after_reference_steps(document, document.rule.states() > 2 ? 51 : 3);
  }
  const BigInt far = BigInt::power_of_two(80);
  const Pattern glider = open_document("glider").pattern;
  documents.push_back({glider.shifted(-far, far).with_generation(far)});
  documents.push_back({glider | glider.shifted(1'000'000'000'000'000, -77)});
  documents.push_back({glider, Rule::parse("Bugs"), Topology::board({-2, 0, 6, 3}, Edges::dead)});
  documents.emplace_back();

  for (const Document& document : documents) {
    for (const Format format : {rle, macrocell, life_105, life_106, mcell, zip}) {
      if (document.rule.states() > 2 && (format == life_105 || format == life_106)) {
        EXPECT_THROW(written(document, format), InputError);
        continue;
      }
      SCOPED_TRACE(fmt::format("{} as {}", document.rule.name(), name_of(format)));
      const Document copy = read_document(written(document, format));
      EXPECT_EQ(copy.pattern, document.pattern);
      EXPECT_EQ(copy.pattern.generation(), document.pattern.generation());
      EXPECT_EQ(copy.rule.name(), document.rule.name());
      EXPECT_EQ(copy.topology, document.topology);
      EXPECT_THAT(copy.warnings, testing::IsEmpty());
    }
  }
}

TEST(Writing, BoardsOfEveryShapeComeBack) {
  for (const char* soup : {"soup:1x1:1", "soup:1x40", "soup:75x1", "soup:141x67"}) {
    const Document board = open_document(soup, {.edges = Edges::dead});
    for (const Format format : {json, matrix, csv, tsv, pbm, png}) {
      SCOPED_TRACE(fmt::format("{} as {}", soup, name_of(format)));
      std::ostringstream out;
      EXPECT_TRUE(write_document(out, board, format).empty());
      const Document copy = read_document(out.str());
      EXPECT_EQ(copy.pattern, board.pattern);
      EXPECT_EQ(copy.topology, board.topology);
    }
    EXPECT_EQ(cells_of(written(board, plaintext)), board.pattern);
  }
}

TEST(Writing, MatricesHoldStates) {
  const ReadOptions options{.rule = "/2/256"};
  for (const char* text : {"[[12],[0],[255]]", "[[0,12,3]]"}) {
    const Document board = read_document(text, "", options);
    EXPECT_EQ(read_document(written(board, matrix), "", options).pattern, board.pattern);
  }
}

TEST(Writing, RleIsPlainAndKeepsComments) {
  const std::string text = "#N Glider\n#C Small.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
  EXPECT_EQ(written(read_document(text), rle), text);
  std::istringstream lines(written(open_document("soup:200x20"), rle));
  for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 70);
}

TEST(Writing, ACommentKeepsItsFirstLetterWhole) {
  EXPECT_THAT(read_document("#Life 1.05\n#Été\n*\n").comments, testing::ElementsAre("Été"));
}

TEST(Writing, AMacrocellCutAnywhereIsRefused) {
  const std::string text = written(open_document("soup:40x40"), macrocell);
  for (std::size_t size = text.find('\n'); size + 1 < text.size(); ++size) {
    EXPECT_THROW(cells_of(text.substr(0, size)), InputError) << size;
  }
}

TEST(Writing, MacrocellExpandsNoSharedNode) {
  std::string text = "[M2]\n**$**$\n";
  for (int level = 4; level <= 100; ++level)
    text += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
  const Document blocks = read_document(text);
  EXPECT_EQ(blocks.pattern.population(), BigInt::power_of_two(2 * 98));
  EXPECT_EQ(cells_of(written(blocks, macrocell)), blocks.pattern);
  for (const Format format : {rle, plaintext, life_106, json, png}) {
    EXPECT_THROW(written(blocks, format), LimitError);
  }
}

}  // namespace
}  // namespace gladder::life
