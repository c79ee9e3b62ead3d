// Lists as people have them: glossaries, data frames, tables in doubt, and sequences.

#include <gmock/gmock.h>

#include "brute_force.h"
#include "gladder/error.h"

namespace gladder::ladder {
namespace {

using testing::HasSubstr;

Lexicon listed(const std::string& text, const ListOptions& options = {}) {
  return Lexicon::read(ListText{text, "list"}, options);
}

Words in_column(const std::string& text, const std::string& column) {
  return words_of(listed(text, {.column = column}));
}

auto refuses(const std::string& part) {
  return testing::ThrowsMessage<InputError>(HasSubstr(part));
}

TEST(ListFormatsTest, TakesTheFirstWordOfADefinitionOrAPronunciation) {
  for (const char* text : {
           "BAG a sack [n -S]\nCAT a pet, 2 kinds [n -S]\nDOG\nEMU a bird\n",
           "Scrabble (2019).\n\nBAG\ta sack\nCAT\ta pet\nDOG\tto hound\nEMU\ta bird\n",
           "Word Definition\nbag - sack\ncat - pet\ndog - hound\nemu - bird\n",
           "BAG\nCAT a pet [n]\nDOG\nEMU a bird [n]\nEMU\n",
           "BAG\u00A0a sack\nCAT a pet\nDOG to hound\nEMU a bird\n",
           "bag: sack\ncat: pet\ndog: hound\nemu: bird\n",
           "bag,\"a sack, or purse\"\ncat,a pet\ndog,to hound\nemu,a bird\n",
           "bag n. a sack\ncat n. a pet\ndog v. to hound\nemu n. a bird\n",
           "emu a large bird\nbag a sack of cloth\ndog to follow closely\ncat a pet\n",
           ";;; CMUdict\n!BANG  B AE1 NG\nBAG  B AE1 G\nCAT  K AE1 T\nDOG  D AO1 G\nEMU  IY1 M\n",
           "bag B AE1 G\ncat K AE1 T\ndog D AO1 G\ndog(2) D AA1 G # rare\nemu IY M Y UW\n",
           "bag\t/bæɡ/\ncat\t/kæt/\ndog\t/dɒɡ/, /dɔɡ/\nemu\t/ˈiːmjuː/\n",
       }) {
    EXPECT_EQ(words_of(listed(text)), (Words{"bag", "cat", "dog", "emu"})) << text;
    EXPECT_THAT(listed(text).notes().front().text, HasSubstr("first word")) << text;
  }
  EXPECT_EQ(words_of(Lexicon::parse("cat K AE T\ndog D AO G\n", "en.dic")), (Words{"cat", "dog"}));
}

TEST(ListFormatsTest, TakesNoListOfWordsForAGlossary) {
  EXPECT_EQ(listed("cold cord card\ncold word ward\ncold bold bald\ncold wold weld\n").size(), 9);
  EXPECT_EQ(listed("a able about\nact add after\nage air allow\nam and animal\n").size(), 12);
  EXPECT_EQ(listed("horse it's cat\nox emu bee's\nsheep dog hen\nant mouse cow\n").size(), 10);
  EXPECT_EQ(listed("cat bat hat\ndog log frog\nhen pen then\nsun run string\n").size(), 12);
  EXPECT_EQ(
      listed("be was been\nbegin began begun\nbring brought brought\nbuy bought bought\n").size(),
      10);
  EXPECT_EQ(in_column("bag a sack\ncat a pet\ndog a hound\nemu a bird\n", "all").size(), 9);
}

TEST(ListFormatsTest, TakesNoIndexForWordsOrFrequencies) {
  for (const char* text :
       {",word,count\n0,cat,5\n1,dog,7\n2,emu,9\n",
        "\tword\tcount\n0\tcat\t5\n1\tdog\t7\n2\temu\t9\n", ",0,1\n0,cat,5\n1,dog,7\n2,emu,9\n",
        ",count\ncat,5\ndog,7\nemu,9\n", ",Unnamed: 0,word,n\n0,4,cat,5\n1,8,dog,7\n2,9,emu,9\n",
        "\"\",\"word\",\"n\"\n\"1\",\"cat\",5\n\"2\",\"dog\",7\n\"3\",\"emu\",9\n",
        "word\tn\n1\tcat\t5\n2\tdog\t7\n3\temu\t9\n",
        ",,word,n\n,,cat,5\n,,dog,7\n,,,3\n,,emu,9\n"}) {
    EXPECT_EQ(words_of(listed(text)), (Words{"cat", "dog", "emu"})) << text;
    EXPECT_EQ(listed(text).frequency("dog"), 7) << text;
  }
  for (const char* text :
       {",word\n0,cat\n1,dog\n2,emu\n", ",0\n7,cat\n3,dog\n5,emu\n", "0,cat\n1,dog\n2,emu\n"}) {
    EXPECT_EQ(words_of(listed(text)), (Words{"cat", "dog", "emu"})) << text;
    EXPECT_FALSE(listed(text).has_frequencies()) << text;
  }
}

TEST(ListFormatsTest, DropsALastTotalOnlyIfItIsTheSum) {
  for (const char* text :
       {"cat,5\ndog,7\nTotal,12\n", "cat 1,500\ndog 7\nTOTAL 1,507\n", "5 cat\n7 dog\n12 total\n",
        "cat\t33.3\ndog\t66.6\nTotal\t100\n", "cat 5\nhot dog 1\ndog 7\nTotal 13\n",
        ",word,n\n0,cat,5\n1,dog,7\n,Total,12\n", ",word,n\n0,cat,5\n1,dog,7\nTotal,,12\n"}) {
    EXPECT_EQ(words_of(listed(text)), (Words{"cat", "dog"})) << text;
  }
  for (const char* text : {"cat,5\ndog,7\nTotal,13\n", "cat,5\ntotal,5\ndog,7\n", "cat\ntotal\n"}) {
    EXPECT_TRUE(listed(text).contains("total")) << text;
  }
}

TEST(ListFormatsTest, RefusesATableInDoubtUntilAColumnIsChosen) {
  for (const char* text : {"english,french\ncat,chat\ndog,chien\nox,bœuf\n",
                           "english\tfrench\tn\ncat\tchat\t4\ndog\tchien\t3\nox\tbœuf\t2\n",
                           "Pets\n\nenglish;french;n\ncat;chat;4\ndog;chien;3\nox;bœuf;2\n"}) {
    EXPECT_THAT([&] { listed(text); }, refuses("1 'english', 2 'french'")) << text;
    EXPECT_EQ(in_column(text, "French"), (Words{"bœuf", "chat", "chien"})) << text;
    EXPECT_EQ(in_column(text, "1"), (Words{"ox", "cat", "dog"})) << text;
    EXPECT_THAT([&] { in_column(text, "4"); }, refuses("no column '4'")) << text;
    EXPECT_THAT([&] { in_column(text, "latin"); }, refuses("no column 'latin'")) << text;
  }
  for (const char* text : {"lemma,word,n\ngo,went,4\nbe,was,3\n",
                           "1\twent\tWent\t4\n2\twas\twas\t3\n", "WENT;50;left\nWAS;60;existed\n",
                           "1. went - left it\n2. was - existed\n3. was - lived on\n",
                           "word,meaning\nwent,\"left\nfor\ngood\"\nwas,existed\n",
                           "  word  count\n0 went 4\n1 was 3\n2 was 1\n"}) {
    EXPECT_EQ(words_of(listed(text)), (Words{"was", "went"})) << text;
  }
  EXPECT_THAT([] { listed("lemma,form\ngo,went\nbe,was\n"); }, refuses("list:1: more than one"));
  EXPECT_EQ(in_column("cat,chat\ndog,chien\nox,bœuf\n", "all").size(), 6);
  EXPECT_EQ(in_column(",,cat,chat\n,,dog,chien\n", "4"), (Words{"chat", "chien"}));
  EXPECT_EQ(in_column("Tiere\ncat\ndog\n", "tiere"), (Words{"cat", "dog"}));
  EXPECT_EQ(in_column(R"([{"en": "cat", "fr": "chat"}])", "fr"), Words{"chat"});
  EXPECT_EQ(listed("a,cat,9\nb,dog,7\n", {.column = "2"}).frequency("dog"), 7);
}

TEST(ListFormatsTest, OfSeveralListsAnOptionHoldsForThoseThatNeedIt) {
  const auto with = [](const std::string& first, const std::string& second, ListOptions options) {
    options.add = {ListText{second, "more"}};
    return words_of(listed(first, options));
  };
  const std::string table = "en,fr,n\nox,bœuf,3\ncat,chat,2\n";
  EXPECT_EQ(with("ami\nfr\n", table, {.column = "fr"}), (Words{"fr", "ami", "bœuf", "chat"}));
  EXPECT_EQ(with(table, "ami\nfr\n", {.column = "2"}), (Words{"fr", "ami", "bœuf", "chat"}));
  EXPECT_EQ(with("ami,5\n", table, {.column = "all"}), (Words{"ox", "ami", "cat", "bœuf", "chat"}));
  EXPECT_EQ(with("łan", "\xB3za", {.encoding = "CP1250"}), (Words{"łan", "łza"}));
}

TEST(ListFormatsTest, ReadsSequences) {
  for (const char* text :
       {"@a\nACGTAC\n+\n@IIIII\n\n@b\nTTGTAC\n+b\n+IIIII\n", "ACGTAC-1\nTTGTAC-12\n",
        "cell,type,n\nACGTAC-1,glia,4\nTTGTAC-1,glia,3\n",
        "sep=,\n[Header],,\nDate,1\n[Data],,\nSample_ID,index,index2\nx,ACG,TAC\ny,TTG,TAC\n",
        "[Header]\n[BCLConvert_Data]\nLane,Index\n1,ACGTAC\n,TTGTAC\n[Cloud_Data]\na,b\n"}) {
    EXPECT_EQ(words_of(listed(text)), (Words{"acgtac", "ttgtac"})) << text;
  }
  EXPECT_THAT([] { listed("@a\nACGT\n+\nIIII\n@b\nACGT\n"); }, refuses("list:6:"));
  EXPECT_THAT([] { listed("@a\nACGT\n+\nIIII\n@b\nACGT\n+\nII"); }, refuses("list:8:"));
}

TEST(ListFormatsTest, SaysSoIfLittleOrNothingIsRead) {
  EXPECT_THAT([] { listed("it's\nx-ray\n"); }, refuses("no entry is a word"));
  EXPECT_THAT(listed("# none\n").notes().front().text, HasSubstr("no words"));
  EXPECT_THAT(listed("it's\nx-ray\ncat\n").notes().front().text, HasSubstr("2 of 3"));
  EXPECT_TRUE(listed("it's\ncat\ndog\n").notes().empty());
}

TEST(ListFormatsTest, NamesTheEncodingThatItAssumes) {
  const std::string koi8 = "\xC4\xCF\xCD\n";
  EXPECT_THAT(listed(koi8).notes().front().text, HasSubstr("WINDOWS-1252"));
  EXPECT_EQ(listed(koi8).notes().front().remedy, Remedy::encoding);
  const Lexicon all = listed(
      koi8, {.encoding = "KOI8-R", .add = {ListText{"том", "a"}, ListText{"\xD4\xCF\xCE", "b"}}});
  EXPECT_EQ(words_of(all), (Words{"дом", "том", "тон"}));
  EXPECT_TRUE(all.notes().empty());
  EXPECT_THAT([&] { listed(koi8, {.encoding = "UTF-8"}); }, refuses("list:1:"));
  EXPECT_THAT([&] { listed(koi8, {.encoding = "runes"}); }, refuses("'runes'"));
}

TEST(ListFormatsTest, AddsAndExcludesWithTheirFrequenciesAndSpellings) {
  const Lexicon lexicon = listed("Cat,5\nDog,7\nOx,2\nEMU,1\n",
                                 {.as_listed = true,
                                  .add = {ListEntries{{"cat", "Hen"}, {1, 3}}},
                                  .exclude = {ListEntries{{"DOG", "yak"}}, ListText{"ox", "b"}}});
  EXPECT_EQ(words_of(lexicon), (Words{"cat", "EMU", "Hen"}));
  EXPECT_EQ(lexicon.frequency("cat"), 6);
  EXPECT_EQ(lexicon.frequency("hen"), 3);
}

}  // namespace
}  // namespace gladder::ladder
