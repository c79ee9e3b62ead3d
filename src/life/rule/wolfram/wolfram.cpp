#include "rule/wolfram/wolfram.h"

#include "gladder/error.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr int kRowAboveShift = 6;

SquareTable wolfram_table(unsigned number) {
  SquareTable lives;
  for (unsigned index = 0; index < lives.size(); ++index) {
    lives[index] = (index & kCentreCell) != 0 || (number >> (index >> kRowAboveShift) & 1) != 0;
  }
  return lives;
}

}  // namespace

std::optional<RuleDefinition> parse_wolfram(std::string_view text) {
  Scanner scanner(text);
  if (!scanner.take("W")) return std::nullopt;
  const auto number = scanner.number();
  if (!number || !scanner.done()) return std::nullopt;
  if (*number > 254 || *number % 2 != 0) {
    throw InputError("a Wolfram rule is an even number from W0 to W254");
  }
  return define_square_rule(wolfram_table(*number));
}

std::optional<unsigned> wolfram_number_of(const SquareTable& lives) {
  unsigned number = 0;
  for (unsigned above = 1; above < 8; ++above) {
    if (lives[above << kRowAboveShift]) number |= 1U << above;
  }
  if (wolfram_table(number) != lives) return std::nullopt;
  return number;
}

}  // namespace gladder::life
