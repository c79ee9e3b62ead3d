#pragma once

// Small tools for reading spellings. They know ASCII alone, whatever the locale.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/error.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder::life {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool is_hex_digit(char c) {
  return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f');
}
/// Of a hexadecimal digit.
constexpr int hex_value(char c) { return is_digit(c) ? c - '0' : to_lower(c) - 'a' + 10; }
/// A bit of a hexadecimal number, counted from its lowest.
constexpr bool hex_bit(std::string_view digits, std::size_t bit) {
  return ((hex_value(digits[digits.size() - 1 - (bit / 4)]) >> (bit % 4)) & 1) != 0;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

/// Like `spelled_number`, but a plus sign may lead.
inline std::optional<std::int64_t> whole_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && is_digit(text[1])) text.remove_prefix(1);
  return spelled_number<std::int64_t>(text);
}

/// The same, but throws InputError about `what` unless the number is from `low` to `high`.
inline int number_from(int low, int high, std::string_view what, std::string_view text) {
  const auto value = whole_number(text);
  if (!value || *value < low || *value > high) {
    throw InputError(fmt::format("{} must be a number from {} to {}", what, low, high));
  }
  return static_cast<int>(*value);
}

/// The pieces of `text` between any of `separators`, without the empty ones.
inline std::vector<std::string_view> split(std::string_view text,
                                           std::string_view separators = " \t") {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find_first_of(separators), text.size());
    if (length > 0) pieces.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return pieces;
}

/// Takes pieces from the front of a text.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// The next character, or 0 at the end.
  [[nodiscard]] char peek() const { return done() ? '\0' : rest_.front(); }

  /// Takes `word` if it comes next, in either case.
  bool take(std::string_view word) {
    if (lower_case(rest_.substr(0, word.size())) != lower_case(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  /// Takes all characters up to the first that `wanted` rejects.
  template <class Predicate>
  std::string_view take_while(Predicate wanted) {
    const auto length = std::find_if_not(rest_.begin(), rest_.end(), wanted) - rest_.begin();
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return taken;
  }

  /// Takes digits. Nullopt if there are none or too many.
  std::optional<std::int64_t> number() { return whole_number(take_while(is_digit)); }
  /// The same, but throws InputError about `what` unless the number is from `low` to `high`.
  int number_from(int low, int high, std::string_view what) {
    return life::number_from(low, high, what, take_while(is_digit));
  }

 private:
  std::string_view rest_;
};

}  // namespace gladder::life
