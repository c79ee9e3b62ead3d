#include <gmock/gmock.h>
#include <algorithm>

#include "brute_force.h"
#include "gladder/error.h"

namespace gladder::ladder {
namespace {

Words parsed(const std::string& text, const Spelling& spelling = {}) {
  return words_of(Lexicon::parse(text, "list", spelling));
}

TEST(LexiconTest, ReadsEveryFormOfPlainList) {
  for (const char* text :
       {"cat\ndog", "# pets\r\n\r\n DOG \r\ncat # mine\r\ncat\r\n", "cat, dog",
        "```json\n[\"cat\", \"dog\"]\n```\n", "cat dog\n", "\"cat\",\n\"dog\",\n",
        "cat\nhot dog\ndog\u00A0\ncat's\n", R"(["dog", "Cat"])", R"({"words": ["dog", "cat"]})",
        "2\ncat/S\ndog/SM\tpo:noun\n", ">a\nC\nAT\n>b\nDOG\n",
        "* File \"words.dat\"\ncat*1,,2\ndog 3\n* End\n",
        "word,meaning\ncat,a pet\ndog,another\n"}) {
    EXPECT_EQ(parsed(text), (Words{"cat", "dog"})) << text;
  }
  EXPECT_EQ(parsed("7\ncat\n"), (Words{"7", "cat"}));
  EXPECT_EQ(words_of(Lexicon::parse("7\ncat\n", "en.dic")), Words{"cat"});
}

TEST(LexiconTest, ReadsEveryFormOfFrequencyColumn) {
  for (const char* text :
       {"cat\t1500\ndog\t7\n", "cat 1,500\ndog 7\nhot dog 3\n",
        "word,count\ncat,\"1,500\"\ndog,7\n", "Pets\n\nWort;Anzahl\ncat;1.500,0\ndog;7,0\n;\n",
        "   1500 cat\n      7 dog\n", "rank,word,freq\n1,cat,1.5e3\n2,dog,7\n",
        "cat,1000\ndog,7\nCat,500\n", R"({"cat": 1500, "dog": 7})",
        R"([{"word": "cat", "count": 1500}, ["dog", 7]])"}) {
    const Lexicon lexicon = Lexicon::parse(text, "list");
    EXPECT_EQ(words_of(lexicon), (Words{"cat", "dog"})) << text;
    EXPECT_EQ(lexicon.frequency("cat"), 1500) << text;
    EXPECT_EQ(lexicon.frequency("dog"), 7) << text;
  }
}

TEST(LexiconTest, ThreeDigitsAfterAMarkAreThousandsUnlessTheyCannotBe) {
  EXPECT_EQ(Lexicon::parse("cat 123.456\ndog 7\n", "list").frequency("cat"), 123456);
  EXPECT_EQ(Lexicon::parse("cat 1234.500\ndog 7\n", "list").frequency("cat"), 1234.5);
}

TEST(LexiconTest, ReadsQuotesAsCsvDoes) {
  const Lexicon lexicon =
      Lexicon::parse("word,note,count\ncat,\"a \"\"pet\"\", small\",5\ndog,12\" tall,7\n", "list");
  EXPECT_EQ(lexicon.frequency("cat"), 5);
  EXPECT_EQ(lexicon.frequency("dog"), 7);
  EXPECT_EQ(parsed("cat,1\n\"hot\ndog\",2\nemu,3\n"), (Words{"cat", "emu"}));
}

TEST(LexiconTest, TakesNoWordsForHeadings) {
  EXPECT_EQ(parsed("cold,cord,card\nword,ward,warm\nworm,corm,bold\n").size(), 9);
  EXPECT_EQ(parsed("word,ward,warm\ncold,cord,card\n").size(), 6);
  EXPECT_EQ(parsed("cold,cord,card\nward,warm,worm\nfoam,form,firm\nbold,gold,hold\n").size(), 12);
  EXPECT_EQ(parsed("cold\ncord\nice cream\nroute 66\n"), (Words{"cold", "cord"}));
  EXPECT_EQ(parsed("cold\nice cream\ncord 6\nward 5\n"), (Words{"cold", "cord", "ward"}));
}

TEST(LexiconTest, TakesNoIdsOrLabelsForWords) {
  for (const char* text :
       {"BC01\tACGT\t50\nBC02\tACGA\t7\n", "id,tag,reads\nt1,ACGT,50\nt2,ACGA,7\n",
        "id,oligo,reads\nx,ACGT,50\ny,ACGA,7\n", "tag,word,n\nx,ACGT,50\ny,ACGA,7\n"}) {
    EXPECT_EQ(parsed(text), (Words{"acga", "acgt"})) << text;
    EXPECT_EQ(Lexicon::parse(text, "list").frequency("acgt"), 50) << text;
  }
  for (const char* text : {"cold\tadj\ncord\tnoun\n", "cold adj\ncord noun\n", "w1,cold\nw2,cord\n",
                           "meaning,word\nicy,cold\nrope,cord\n"}) {
    EXPECT_EQ(parsed(text), (Words{"cold", "cord"})) << text;
  }
}

TEST(LexiconTest, ReadsFrequenciesThatFewWordsHave) {
  const Lexicon lexicon = Lexicon::parse("cold\ncord\ncard\nward\t5\nwarm\t6\n", "list");
  EXPECT_EQ(words_of(lexicon), (Words{"card", "cold", "cord", "ward", "warm"}));
  EXPECT_EQ(lexicon.frequency("ward"), 5);
  EXPECT_EQ(lexicon.frequency("warm"), 6);
}

TEST(LexiconTest, TakesLowRanksForCommonWords) {
  for (const char* text :
       {"1 cold\n2 word\n3 warm\n4 cord\n5 ward\n6 card\n", "1. cold\n2. word\n3. card\n",
        "word,rank\ncard,90\nword,4\n", "9 word\n2 card\n3 cold\n"}) {
    const Lexicon lexicon = Lexicon::parse(text, "list");
    EXPECT_GT(lexicon.frequency("word"), lexicon.frequency("card")) << text;
  }
}

TEST(LexiconTest, SplitsAtBlanksThatEveryLineHas) {
  for (const char* text : {"cold cord\nward warm\n", "cold cord\nward warm\ncold\n"}) {
    EXPECT_EQ(parsed(text), (Words{"cold", "cord", "ward", "warm"})) << text;
  }
}

TEST(LexiconTest, NamesTheLineThatIsWrong) {
  for (const char* text :
       {"cat,1\ndog,many\nemu,2\n", "cat\n\x02", "[\"cat\",\n dog]", "\n<html>"}) {
    EXPECT_THAT([&] { parsed(text); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("list:2:")));
  }
}

TEST(LexiconTest, SpellsLetterByLetterInAnyScript) {
  EXPECT_EQ(parsed("MAẞ\nΟΔΟΣ\nοδος\n日本\nPa\u0302te\n"), (Words{"日本", "maß", "pâte", "οδος"}));
  EXPECT_EQ(parsed("Pâté\nsøn\nकुल\n", {.fold_accents = true}), (Words{"son", "कुल", "pate"}));
  EXPECT_EQ(parsed("Cat\ncat\n", {.keep_case = true}), (Words{"Cat", "cat"}));
  EXPECT_EQ(parsed("Émile\nRome\ncat\n", {.drop_names = true}), Words{"cat"});
}

TEST(LexiconTest, SortsListsThatOverflowTheCache) {
  std::mt19937 random(1);
  const Words sorted = random_words(random, 80'000, "acgt", 13, 13);
  Words shuffled = sorted;
  shuffled.push_back(sorted[5]);
  std::ranges::shuffle(shuffled, random);
  const Lexicon lexicon = Lexicon::from_words(shuffled);
  EXPECT_TRUE(words_of(lexicon) == sorted);
  EXPECT_EQ(lexicon.skipped().front().example, sorted[5]);
}

}  // namespace
}  // namespace gladder::ladder
