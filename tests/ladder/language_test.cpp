#include <gmock/gmock.h>

#include <set>

#include "brute_force.h"
#include "gladder/error.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/render.h"
#include "gladder/ladder/statistics.h"

namespace gladder::ladder {
namespace {

Lexicon spelled(const Words& words, const ListOptions& options) {
  return Lexicon::read(ListEntries{words}, options);
}

std::string folded(const std::string& language, const std::string& word, bool keep_case = false) {
  return spelled({word}, {{keep_case, true}, language}).word(0);
}

TEST(LanguageTest, FoldsWhatTheLanguageDoesNotCountAsALetter) {
  EXPECT_EQ(folded("es", "PEQUEÑÍN"), "pequeñin");
  EXPECT_EQ(folded("fr", "peñón"), "penon");
  EXPECT_EQ(folded("fr", "Œillère"), "oeillere");
  EXPECT_EQ(folded("fr", "CŒUR", true), "COEUR");
  EXPECT_EQ(folded("de", "Größe"), "grosse");
  EXPECT_EQ(folded("sv", "påskägg"), "påskägg");
  EXPECT_EQ(folded("da", "blåbærgrød"), "blåbærgrød");
  EXPECT_EQ(folded("en", "blåbærgrød"), "blabaergrod");
  EXPECT_EQ(folded("pl_PL", "ŻÓŁĆ"), "żółć");
  EXPECT_EQ(folded("ru", "Ёжико́вый"), "ежиковый");
  EXPECT_EQ(folded("tr", "IŞIĞÎ"), "ışıği");
  EXPECT_EQ(folded("vi", "Việt"), "viêt");
  EXPECT_EQ(folded("el", "ΑΫΛΌΣ"), "αυλος");
  EXPECT_EQ(folded("he", "שָׁלוֹם"), "שלום");
  EXPECT_EQ(folded("hi", "कुल"), "कुल");
}

TEST(LanguageTest, QueriesFollowTheLanguageToo) {
  const Lexicon turkish = spelled({"KIR", "KİL"}, {.language = "tr"});
  EXPECT_EQ(words_of(turkish), (Words{"kil", "kır"}));
  EXPECT_TRUE(turkish.contains("KIR"));
  EXPECT_FALSE(turkish.contains("KIL"));
  for (const char* tag : {"xx", "turkish!", "-"}) {
    EXPECT_THROW(spelled({}, {.language = tag}), InputError) << tag;
  }
}

TEST(LanguageTest, AFinalFormIsTheSameLetterButPrintsAsItShould) {
  const Moves resize{.insert = true, .remove = true};
  const WordGraph greek(spelled({"ΠΩΣ", "ΠΩΣΑ", "Σ"}, {}), resize);
  EXPECT_EQ(words_of(greek.lexicon()), (Words{"σ", "πως", "πωσα"}));
  EXPECT_EQ(solve(greek, "ΦΩΣ", "πωσα").at(0), (Ladder{"φως", "πως", "πωσα"}));
  EXPECT_EQ(mark_change_in(greek.lexicon(), "πως", "πωσα").changed, "α");

  const WordGraph hebrew(spelled({"מלך", "מלכה", "טיפ"}, {.language = "he"}), resize);
  EXPECT_EQ(hebrew.neighbours("מלכה"), Words{"מלך"});
  EXPECT_EQ(hebrew.lexicon().word(0), "טיפ");
}

TEST(LanguageTest, EveryAnswerIsSpelledAsListed) {
  const WordGraph graph(
      spelled({"Pâte", "PATE", "RATE", "Râpe"}, {{false, true}, "", false, true}));
  const LadderSet ladders = solve(graph, "PATE", "rape");
  EXPECT_EQ(ladders.at(0), (Ladder{"Pâte", "RATE", "Râpe"}));
  EXPECT_EQ(ladders.rank_of({"pate", "rate", "rape"}), 0);
  EXPECT_EQ(spelled({"Pâte", "pâté", "pate"}, {{false, true}, "", false, true}).word(0), "pâté");
  EXPECT_EQ(ladders.required_words(), Words{"RATE"});
  EXPECT_EQ(count_ladders_of_steps(graph, "late", "rape", 3, {.via = {"pate"}}), 1);
  EXPECT_EQ(diameter(graph).pairs, (std::vector<WordPair>{{"Pâte", "Râpe"}}));
  EXPECT_EQ(graph.lexicon().suggest("ratz"), Words{"RATE"});
  EXPECT_EQ(mark_change_in(graph.lexicon(), "Pâte", "RATE").changed, "R");
}

/// Each grapheme stands for a letter, so the two graphs must be alike.
TEST(LanguageTest, GraphemesAreLettersInEveryMove) {
  const Words graphemes = {"क", "का", "क्षि", "ल", "मी"};
  const auto in_hindi = [&](const std::string& word) {
    std::string text;
    for (const char letter : word) text += graphemes[letter - 'a'];
    return text;
  };
  std::mt19937 random(1);
  const Words plain = random_words(random, 90, "abcd", 1, 4);
  Words hindi(plain.size());
  std::ranges::transform(plain, hindi.begin(), in_hindi);
  const Moves moves{true, true, true, true};
  const WordGraph expected(Lexicon::from_words(plain), moves);
  const WordGraph graph(spelled(hindi, {.graphemes = true}), moves);
  EXPECT_EQ(statistics(graph).degrees, statistics(expected).degrees);

  const Words ends = random_words(random, 12, "abcde", 1, 4);  // No listed word has the last.
  for (const std::string& from : ends) {
    for (const std::string& to : ends) {
      const Constraints any{.allow_unlisted_goal = true};
      std::set<Ladder> ladders;
      for (Ladder ladder : solve(expected, from, to, any)) {
        std::ranges::transform(ladder, ladder.begin(), in_hindi);
        ladders.insert(ladder);
      }
      const std::vector<Ladder> found = all_of(solve(graph, in_hindi(from), in_hindi(to), any));
      EXPECT_EQ(found, std::vector(ladders.begin(), ladders.end())) << from << " " << to;
    }
  }
}

}  // namespace
}  // namespace gladder::ladder
