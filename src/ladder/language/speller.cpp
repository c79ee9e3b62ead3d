#include "language/speller.h"

#include <algorithm>
#include <array>

#include "utf8.h"

namespace gladder::ladder {

Speller Speller::of(const ListOptions& options) {
  return {options.spelling,
          options.language.empty() ? nullptr : std::make_shared<const Language>(options.language),
          options.graphemes, options.as_listed};
}

std::span<const FinalForm> Speller::final_forms() const {
  if (language) return language->final_forms();
  // Both have one capital, so ignoring case makes them one letter in any language.
  static constexpr std::array kSigma = {FinalForm{U'σ', U'ς'}};
  return std::span(kSigma).first(spelling.keep_case ? 0 : 1);
}

Letters Speller::in_language(std::string_view word) const {
  Letters letters = composed(code_points_of(word));
  if (!spelling.keep_case) letters = composed(language->lower_case(letters));
  return spelling.fold_accents ? composed(language->without_accents(letters)) : letters;
}

std::string Speller::without_final_forms(Letters letters) const {
  for (const FinalForm& form : final_forms())
    std::ranges::replace(letters, form.at_end, form.usual);
  return to_utf8(letters);
}

std::string Speller::key(std::string_view word) const {
  return language ? without_final_forms(in_language(word)) : respell(word, spelling);
}

Speller::Entry Speller::entry(std::string_view listed) const {
  if (!language && !as_listed) return {respell(listed, spelling), {}};
  Entry entry;
  if (as_listed) {
    entry = {key(listed), to_utf8(composed(code_points_of(listed)))};
  } else {
    // The list knows better than the rule: Hebrew ends borrowed words in the usual פ.
    const Letters letters = in_language(listed);
    entry = {without_final_forms(letters), to_utf8(letters)};
  }
  if (entry.shown == with_final_form(entry.key)) entry.shown.clear();
  return entry;
}

std::string Speller::with_final_form(std::string key) const {
  if (final_forms().empty() || is_ascii(key)) return key;
  Letters letters = code_points_of(key);
  const auto last = std::find_if_not(letters.rbegin(), letters.rend(), is_mark);
  if (letters.rend() - last < 2) return key;  // A letter by itself is no ending.
  const auto form = std::ranges::find(final_forms(), *last, &FinalForm::usual);
  if (form == final_forms().end()) return key;
  *last = form->at_end;
  return to_utf8(letters);
}

}  // namespace gladder::ladder
