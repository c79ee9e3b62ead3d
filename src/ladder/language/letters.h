#pragma once

// What Unicode says about letters, whatever the language.

#include <string>
#include <string_view>

#include "gladder/ladder/lexicon.h"

namespace gladder::ladder {

/// A word as code points, or as the numbers that an `Alphabet` gives its letters.
using Letters = std::u32string;

/// Throws InputError unless `text` is UTF-8.
[[nodiscard]] Letters code_points_of(std::string_view text);

/// In NFC.
[[nodiscard]] Letters composed(Letters letters);
/// In NFD.
[[nodiscard]] Letters decomposed(Letters letters);

[[nodiscard]] bool is_mark(char32_t letter);
[[nodiscard]] bool is_small(char32_t letter);
[[nodiscard]] bool is_capital(char32_t letter);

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
