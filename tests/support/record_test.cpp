#include "gladder/record.h"

#include <gtest/gtest.h>

namespace gladder {
namespace {

TEST(RecordTest, WritesEachKindOfValueInOrder) {
  const Record record{{"z", -1},
                      {"most", UINT64_MAX},
                      {"big", BigInt::power_of_two(70)},
                      {"half", 0.5},
                      {"none", std::optional<int>()},
                      {"list", std::vector<std::string>{"a", "é"}},
                      {"inner", Record{{"yes", true}}}};
  EXPECT_EQ(record.to_json(),
            R"({"z":-1,"most":18446744073709551615,"big":"1180591620717411303424","half":0.5,)"
            R"("none":null,"list":["a","é"],"inner":{"yes":true}})");
  EXPECT_EQ(record.without_nulls().fields().size(), 6);
}

TEST(RecordTest, TextCannotDriveATerminal) {
  EXPECT_EQ(Value("\x1b[2J\"\xc2\x9b\xff").to_json(), R"("\u001b[2J\"\u009b\ufffd")");
}

}  // namespace
}  // namespace gladder
