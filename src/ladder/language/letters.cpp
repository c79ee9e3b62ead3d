#include "language/letters.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "gladder/error.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr char32_t kFirstAccent = 0x300;
constexpr char32_t kLastAccent = 0x36F;

utf8proc_category_t category_of(char32_t letter) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(letter));
}

/// `form` is UTF8PROC_COMPOSE for NFC, or UTF8PROC_DECOMPOSE for NFD.
Letters in_form(Letters letters, utf8proc_option_t form) {
  const auto is_stable = [&](char32_t letter) {
    if (form != UTF8PROC_COMPOSE) return letter < 0x80;
    // Up to the scripts of India, only marks and signs can make a text differ from its NFC.
    constexpr char32_t kFirstIndic = 0x900;
    return letter < kFirstAccent ||
           (letter < kFirstIndic && (is_small(letter) || is_capital(letter) ||
                                     category_of(letter) == UTF8PROC_CATEGORY_LO));
  };
  if (std::ranges::all_of(letters, is_stable)) return letters;

  // utf8proc sorts a run of marks in quadratic time. No spelling has one this long to normalise.
  constexpr std::ptrdiff_t kLongestRunOfMarks = 100;
  std::ptrdiff_t run = 0;
  for (const char32_t letter : letters) {
    run = is_mark(letter) ? run + 1 : 0;
    if (run > kLongestRunOfMarks) return letters;
  }

  const std::string text = to_utf8(letters);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                   static_cast<utf8proc_option_t>(form | UTF8PROC_STABLE));
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  if (size < 0) throw InputError(utf8proc_errmsg(size));
  return code_points_of({reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)});
}

char32_t lower_case(char32_t letter) {
  return letter == U'ς' ? U'σ' : utf8proc_tolower(static_cast<utf8proc_int32_t>(letter));
}

Letters without_accents(Letters letters) {
  // Unicode does not decompose a stroke, though people think of it as an accent.
  constexpr std::u32string_view kStroked = U"øØłŁđĐħĦı";
  constexpr std::u32string_view kPlain = U"oOlLdDhHi";
  letters = decomposed(std::move(letters));
  std::erase_if(letters, [](char32_t c) { return c >= kFirstAccent && c <= kLastAccent; });
  for (char32_t& letter : letters) {
    const std::size_t at = kStroked.find(letter);
    if (at != std::u32string_view::npos) letter = kPlain[at];
  }
  return letters;
}

bool is_space(char32_t letter) {
  constexpr std::u32string_view kOthers = U" \t\v\f\r\n\u200B\u200E\u200F\uFEFF";
  return kOthers.find(letter) != std::u32string_view::npos ||
         (letter >= 0x80 && category_of(letter) == UTF8PROC_CATEGORY_ZS);
}

}  // namespace

Letters code_points_of(std::string_view text) {
  Letters letters(text.size(), 0);
  std::size_t count = 0;
  for (std::string_view rest = text; !rest.empty(); ++count) {
    letters[count] = take_code_point(rest);
    if (letters[count] == kNotUtf8) {
      throw InputError(fmt::format("the word '{}' is not valid UTF-8", excerpt(text)));
    }
  }
  letters.resize(count);
  return letters;
}

Letters composed(Letters letters) { return in_form(std::move(letters), UTF8PROC_COMPOSE); }

Letters decomposed(Letters letters) { return in_form(std::move(letters), UTF8PROC_DECOMPOSE); }

bool is_mark(char32_t letter) {
  const utf8proc_category_t category = category_of(letter);
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

bool is_small(char32_t letter) { return category_of(letter) == UTF8PROC_CATEGORY_LL; }

bool is_capital(char32_t letter) {
  const utf8proc_category_t category = category_of(letter);
  return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LT;
}

std::string respell(std::string_view text, const Spelling& spelling) {
  if (is_ascii(text)) {
    std::string word(text);
    if (spelling.keep_case) return word;
    for (char& c : word) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return word;
  }
  // Composing comes first, so that a letter has one lower case however it was typed, and last,
  // because some letters have a composed form only in lower case.
  Letters letters = composed(code_points_of(text));
  if (!spelling.keep_case) std::ranges::transform(letters, letters.begin(), lower_case);
  if (spelling.fold_accents) letters = without_accents(std::move(letters));
  return to_utf8(composed(std::move(letters)));
}

bool is_word(std::string_view text) {
  if (text.empty()) return false;
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    if (letter >= 'a' && letter <= 'z') continue;
    // The five kinds of letter, the three of mark and the decimal digits are numbered in a row.
    const utf8proc_category_t category = category_of(letter);
    if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_ND) return false;
  }
  return true;
}

bool is_too_long(std::string_view word) {
  return word.size() > kLongestWord &&
         word.size() - std::ranges::count_if(word, is_continuation_byte) > kLongestWord;
}

bool starts_with_capital(std::string_view word) {
  return !word.empty() && is_capital(take_code_point(word));
}

std::string_view trim_spaces(std::string_view text) {
  const auto is_visible_ascii = [](char c) { return static_cast<signed char>(c) > ' '; };
  if (!text.empty() && is_visible_ascii(text.front()) && is_visible_ascii(text.back())) return text;
  for (std::string_view rest = text; !rest.empty() && is_space(take_code_point(rest));) text = rest;
  while (!text.empty()) {
    std::size_t start = text.size() - 1;
    while (start > 0 && is_continuation_byte(text[start])) --start;
    std::string_view last = text.substr(start);
    if (!is_space(take_code_point(last)) || !last.empty()) break;
    text = text.substr(0, start);
  }
  return text;
}

}  // namespace gladder::ladder
