#include "render/period_key.h"

#include <algorithm>
#include <array>
#include <string>

namespace gladder::life {
namespace {

/// Five rows of three dots: an octal digit for each row, from the top.
constexpr std::array<unsigned, 10> kDigitDots = {075557, 026227, 071747, 071717, 055711,
                                                 074717, 074757, 071111, 075757, 075717};
constexpr int kDot = 2;
constexpr int kDigitWidth = 4 * kDot;
constexpr int kSwatch = 5 * kDot;
constexpr int kSpace = 6;

void fill_square(PeriodKey& key, int left, int top, int side, int colour) {
  for (int y = top; y < top + side; ++y)
    std::fill_n(&key.pixels[(y * key.width) + left], side, static_cast<std::uint8_t>(colour));
}

void draw_number(PeriodKey& key, std::int64_t number, int left, int top, int colour) {
  for (const char digit : std::to_string(number)) {
    for (int dot = 0; dot < 15; ++dot) {
      if (((kDigitDots.at(digit - '0') >> (14 - dot)) & 1) != 0)
        fill_square(key, left + (dot % 3 * kDot), top + (dot / 3 * kDot), kDot, colour);
    }
    left += kDigitWidth;
  }
}

}  // namespace

PeriodKey PeriodKey::of(std::span<const std::int64_t> periods, int first_colour,
                        std::uint8_t text_colour, int least_width) {
  const auto count = static_cast<int>(periods.size());
  const auto digits = static_cast<int>(std::to_string(std::ranges::max(periods)).size());
  const int entry_width = kSwatch + (digits * kDigitWidth) + (2 * kSpace);
  const int width = std::max(least_width, kSpace + entry_width);
  const int in_row = (width - kSpace) / entry_width;
  const int height = kSpace + ((count + in_row - 1) / in_row * (kSwatch + kSpace));
  PeriodKey key{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height)};
  for (int entry = 0; entry < count; ++entry) {
    const int left = kSpace + (entry % in_row * entry_width);
    const int top = kSpace + (entry / in_row * (kSwatch + kSpace));
    fill_square(key, left, top, kSwatch, first_colour + entry);
    draw_number(key, periods[entry], left + kSwatch + (2 * kDot), top, text_colour);
  }
  return key;
}

}  // namespace gladder::life
