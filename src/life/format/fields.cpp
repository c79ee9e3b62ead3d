#include <fmt/format.h>

#include "format/reading.h"
#include "gladder/error.h"
#include "rule/scanner.h"

namespace gladder::life {

BigInt read_big_number(std::string_view digits, std::string_view what, const LineReader& lines) {
  if (const auto small = whole_number(digits)) return *small;
  // A few characters must not stand for megabytes. Spreadsheets do write 1E+06.
  constexpr std::size_t kLongestExponent = 4;
  const std::size_t mark = std::min(digits.find_first_of("eE"), digits.size());
  if (digits.find('^') != digits.npos || digits.size() - mark > kLongestExponent) {
    lines.fail(fmt::format("{} must be written in digits, not as '{}'", what, excerpt(digits)));
  }
  try {
    return BigInt::parse(digits);
  } catch (const LimitError& error) {
    lines.refuse(fmt::format("{} is too large: {}", what, error.what()));
  } catch (const InputError&) {
    lines.fail(fmt::format("{} must be a whole number, not '{}'", what, excerpt(digits)));
  }
}

Point read_point(std::string_view text, const LineReader& lines) {
  const auto fields = split(text, " \t,;");
  if (fields.size() != 2) {
    lines.fail(fmt::format("expected two numbers, x and y, not '{}'", excerpt(trim(text))));
  }
  return {read_big_number(fields[0], "x", lines), read_big_number(fields[1], "y", lines)};
}

BigInt read_generation(std::string_view digits, const LineReader& lines) {
  BigInt generation = read_big_number(trim(digits), "the generation", lines);
  if (generation < 0) lines.fail("the generation cannot be negative");
  return generation;
}

}  // namespace gladder::life
