#include "gladder/big_int.h"

#include <gtest/gtest.h>

#include "gladder/error.h"

namespace gladder {
namespace {

TEST(BigIntTest, CrossesSixtyFourBitsBothWays) {
  const BigInt past = BigInt(INT64_MAX) + 1;
  EXPECT_EQ(past.to_string(), "9223372036854775808");
  EXPECT_EQ(past.to_int64(), std::nullopt);
  EXPECT_EQ((past - 1).to_int64(), INT64_MAX);
  EXPECT_EQ(-BigInt(INT64_MIN), past);
  EXPECT_EQ(BigInt(INT64_MIN) / -1, past);
  EXPECT_EQ(BigInt(UINT64_MAX), past * 2 - 1);
  EXPECT_EQ(past.bit_width(), 64U);
}

TEST(BigIntTest, RoundsTowardMinusInfinityAtAnySize) {
  for (const BigInt& scale : {BigInt(1), BigInt::power_of_two(100)}) {
    EXPECT_EQ(-7 * scale / (2 * scale), -4);
    EXPECT_EQ(-7 * scale % (2 * scale), scale);
    EXPECT_EQ((-7 * scale) >> scale.bit_width(), -4);
  }
  EXPECT_THROW(BigInt(1) / 0, InputError);
}

TEST(BigIntTest, ParsesNumbersAsPeopleWriteThem) {
  for (const char* text : {"1000", "+1,000", "1_000", "1e3", "0.1E4", "10^3"}) {
    EXPECT_EQ(BigInt::parse(text), 1000) << text;
  }
  EXPECT_EQ(BigInt::parse("2^100").to_string(), "1267650600228229401496703205376");
  for (const char* text : {"", "-", "1,5", "1.5", "1.55e1", "2^", "ten"}) {
    EXPECT_THROW(std::ignore = BigInt::parse(text), InputError) << text;
  }
  EXPECT_THROW(std::ignore = BigInt::parse("2^2^99"), LimitError);
}

}  // namespace
}  // namespace gladder
