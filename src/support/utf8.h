#pragma once

#include <string>
#include <string_view>

namespace gladder {

/// What `take_code_point` returns for a byte that starts no valid sequence.
inline constexpr char32_t kNotUtf8 = 0x110000;

[[nodiscard]] char32_t take_wide_code_point(std::string_view& text);

/// Removes the first code point, or one invalid byte, from `text`, which must not be empty.
inline char32_t take_code_point(std::string_view& text) {
  const auto byte = static_cast<unsigned char>(text.front());
  if (byte >= 0x80) return take_wide_code_point(text);
  text.remove_prefix(1);
  return byte;
}

void append_code_point(std::string& text, char32_t code_point);
[[nodiscard]] std::string to_utf8(std::u32string_view code_points);

[[nodiscard]] inline bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }

[[nodiscard]] inline bool is_ascii(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char byte : text) all_bits |= byte;
  return all_bits < 0x80;
}

/// These two change only the letters a to z.
template <class Char>
[[nodiscard]] Char to_upper(Char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<Char>(letter - 'a' + 'A') : letter;
}
[[nodiscard]] inline std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& letter : upper) letter = to_upper(letter);
  return upper;
}

}  // namespace gladder
