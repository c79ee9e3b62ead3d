#pragma once

#include <string>
#include <string_view>

#include "gladder/ladder/lexicon.h"

namespace gladder::ladder {

/// `text` in NFC, with case and accents as `spelling` says. Throws InputError unless it is UTF-8.
[[nodiscard]] std::string respell(std::string_view text, const Spelling& spelling);

/// Whether `text` is one or more letters, combining marks and digits.
[[nodiscard]] bool is_word(std::string_view text);

/// In letters. Inserting or deleting each letter of a word in turn takes the square of its length.
inline constexpr std::size_t kLongestWord = 10'000;
[[nodiscard]] bool is_too_long(std::string_view word);

[[nodiscard]] bool starts_with_capital(std::string_view word);

/// Removes any kind of blank from both ends, the invisible ones that come with pasting included.
[[nodiscard]] std::string_view trim_spaces(std::string_view text);

}  // namespace gladder::ladder
