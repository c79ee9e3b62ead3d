#include "text_input.h"

#include <gmock/gmock.h>

#include "gladder/error.h"
#include "read_budget.h"

namespace gladder {
namespace {

std::string decoded(std::string bytes) {
  ReadBudget budget("list");
  return decode_text(std::move(bytes), budget);
}

using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(TextInputTest, DecodesEveryEncoding) {
  for (const std::string& bytes :
       {"bär\n"s, "\xEF\xBB\xBF"s + "bär\n", "b\xE4r\n"s, "\xFF\xFE"s + "b\0\xE4\0r\0\n\0"s,
        "b\0\xE4\0r\0\n\0"s, "\xFE\xFF\0b\0\xE4\0r\0\n"s, "\0b\0\xE4\0r\0\n"s}) {
    EXPECT_EQ(decoded(bytes), "bär\n");
  }
}

TEST(TextInputTest, DecodesUtf16WithoutAMarkInAnyScript) {
  // These letters hold the bytes of NUL and of a line feed.
  EXPECT_EQ(decoded("\x00\x4E\x0A\x4E\n\0"s), "一上\n");
  EXPECT_EQ(decoded("\x4E\x00\x4E\x0A\0\n"s), "一上\n");
  EXPECT_EQ(decoded("o\0!\0"s), "o!");
  EXPECT_THROW(decoded("cold\0\ncord\ncard\nward\nwarm\nworm\nword\n"s), InputError);
  EXPECT_EQ(decoded("\x4F\x04,\0\x4E\x04"s), "я,ю");
}

TEST(TextInputTest, NamesTheLineOfWhatIsNotText) {
  for (const std::string& bytes :
       {"a\r\nb\n\x01"s, "ä\nö\n\xE4r"s, std::string(999, 'a') + "\n\n\0"s}) {
    EXPECT_THAT([&] { std::ignore = decoded(bytes); },
                ThrowsMessage<InputError>(HasSubstr("list:3:")));
  }
}

TEST(TextInputTest, SplitsLinesAtAnyLineEnd) {
  LineReader lines("a\r\nb\r\rc\nd", "list");
  for (const char* line : {"a", "b", "", "c", "d"}) EXPECT_EQ(lines.next(), line);
  EXPECT_EQ(lines.next(), std::nullopt);
  EXPECT_EQ(lines.line(), 5U);
}

TEST(TextInputTest, QuotesNoControlCodes) {
  EXPECT_EQ(excerpt("é\x1B[2J\xFF"), "é?[2J?");
  EXPECT_EQ(excerpt(std::string(50, 'a')), std::string(40, 'a') + "...");
}

}  // namespace
}  // namespace gladder
