#include "language/language.h"

#include <unicode/ucasemap.h>
#include <unicode/uchar.h>
#include <unicode/ucol.h>
#include <unicode/ulocdata.h>

#include <algorithm>
#include <array>

#include "language/icu.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

[[noreturn]] void refuse_language(std::string_view tag) {
  throw InputError(fmt::format(
      "there are no rules for a language '{}'; give a tag such as el, pl, tr or pt-BR, or none",
      excerpt(tag)));
}

std::string locale_of(const std::string& tag) {
  std::array<char, ULOC_FULLNAME_CAPACITY> locale{};
  std::int32_t parsed = 0;
  UErrorCode status = U_ZERO_ERROR;
  uloc_forLanguageTag(tag.c_str(), locale.data(), locale.size() - 1, &parsed, &status);
  if (status > U_ZERO_ERROR || parsed != std::ssize(tag)) refuse_language(tag);
  return locale.data();
}

/// `change` is ICU's function for one of the two cases.
template <class Change>
Letters in_case(const Letters& letters, const UCaseMap* rules, Change change) {
  constexpr std::size_t kMostGrowth = 3;
  const std::string text = to_utf8(letters);
  std::string changed(kMostGrowth * text.size(), '\0');
  UErrorCode status = U_ZERO_ERROR;
  const std::int32_t size = change(rules, changed.data(), static_cast<std::int32_t>(changed.size()),
                                   text.data(), static_cast<std::int32_t>(text.size()), &status);
  require_success(status);
  changed.resize(size);
  return code_points_of(changed);
}

}  // namespace

Language::Language(std::string_view tag) : tag_(tag) {
  std::ranges::replace(tag_, '_', '-');
  locale_ = locale_of(tag_);
  const Letters exemplars = exemplar_letters();

  UErrorCode status = U_ZERO_ERROR;
  case_map_ = IcuPointer<UCaseMap>(ucasemap_open(locale_.c_str(), 0, &status), ucasemap_close);
  collator_ = IcuPointer<UCollator>(ucol_open(locale_.c_str(), &status), ucol_close);
  require_success(status);
  ucol_setStrength(collator_.get(), UCOL_PRIMARY);

  find_final_forms(exemplars);
  find_plain_letters(exemplars);
  for (const char32_t letter : exemplars) folds_[letter] = fold(letter);
  for (const FinalForm& form : final_forms_) folds_[form.at_end] = {form.at_end};
}

/// The small letters that the language is written in.
Letters Language::exemplar_letters() const {
  UErrorCode status = U_ZERO_ERROR;
  const IcuPointer<ULocaleData> data(ulocdata_open(locale_.c_str(), &status), ulocdata_close);
  if (status == U_USING_DEFAULT_WARNING) refuse_language(tag_);
  require_success(status);
  const IcuPointer<USet> set(
      ulocdata_getExemplarSet(data.get(), nullptr, 0, ULOCDATA_ES_STANDARD, &status), uset_close);
  require_success(status);
  Letters letters;
  for (UChar32 letter = 0;
       (letter = uset_charAt(set.get(), static_cast<std::int32_t>(letters.size()))) >= 0;) {
    letters += static_cast<char32_t>(letter);
  }
  return letters;
}

/// Unicode has no property for these, but its names tell: "HEBREW LETTER FINAL MEM".
void Language::find_final_forms(const Letters& exemplars) {
  constexpr std::string_view kFinal = "LETTER FINAL ";
  for (const char32_t letter : exemplars) {
    std::array<char, 128> buffer{};
    UErrorCode status = U_ZERO_ERROR;
    u_charName(static_cast<UChar32>(letter), U_UNICODE_CHAR_NAME, buffer.data(), buffer.size() - 1,
               &status);
    std::string name = buffer.data();
    const std::size_t at = name.find(kFinal);
    if (at == std::string::npos) continue;
    name.replace(at, kFinal.size(), "LETTER ");
    const UChar32 usual = u_charFromName(U_UNICODE_CHAR_NAME, name.c_str(), &status);
    if (status <= U_ZERO_ERROR) final_forms_.push_back({static_cast<char32_t>(usual), letter});
  }
}

/// What letters without a decomposition may fold to: ø to o, œ to oe, or in Swedish ø to ö.
void Language::find_plain_letters(const Letters& exemplars) {
  for (char32_t first = U'a'; first <= U'z'; ++first) {
    plain_letters_.emplace(sort_key({&first, 1}), Letters{first});
  }
  for (char32_t first = U'a'; first < U'z'; ++first) {
    const std::string next = sort_key(Letters{first + 1});
    for (char32_t second = U'a'; second <= U'z'; ++second) {
      const Letters pair{first, second};
      // Danish sorts "aa" as å, after z. That makes å no ligature.
      if (std::string key = sort_key(pair); key < next)
        plain_letters_.emplace(std::move(key), pair);
    }
  }
  for (const char32_t letter : exemplars) {
    if (!is_small(letter)) continue;
    const bool is_final = std::ranges::count(final_forms_, letter, &FinalForm::at_end) > 0;
    if (!is_final) plain_letters_.emplace(sort_key({&letter, 1}), without_ignored_marks(letter));
  }
}

std::string Language::sort_key(std::u32string_view text) const {
  std::u16string units(2 * text.size(), 0);
  std::int32_t length = 0;
  for (const char32_t letter : text) U16_APPEND_UNSAFE(units, length, letter);
  std::array<std::uint8_t, 128> key{};  // One Arabic ligature stands for 18 letters.
  ucol_getSortKey(collator_.get(), units.data(), length, key.data(), key.size() - 1);
  return reinterpret_cast<const char*>(key.data());
}

/// Vietnamese ấ loses its tone, but stays â.
Letters Language::without_ignored_marks(char32_t letter) const {
  const std::string key = sort_key({&letter, 1});
  if (key.empty()) return is_mark(letter) ? Letters() : Letters{letter};
  Letters parts = decomposed({letter});
  for (std::size_t at = parts.size(); at-- > 1;) {
    const Letters fewer = Letters(parts).erase(at, 1);
    if (sort_key(composed(fewer)) == key) parts = fewer;
  }
  return composed(std::move(parts));
}

Letters Language::fold(char32_t letter) const {
  if (is_capital(letter)) {
    const Letters small = lower_case({letter});
    if (small == Letters{letter}) return {letter};
    const Letters plain = without_accents(small);
    return plain == small ? Letters{letter} : in_case(plain, case_map_.get(), ucasemap_utf8ToUpper);
  }
  const auto plain =
      is_small(letter) ? plain_letters_.find(sort_key({&letter, 1})) : plain_letters_.end();
  return plain != plain_letters_.end() ? plain->second : without_ignored_marks(letter);
}

Letters Language::lower_case(const Letters& letters) const {
  return std::ranges::any_of(letters, is_capital)
             ? in_case(letters, case_map_.get(), ucasemap_utf8ToLower)
             : letters;
}

Letters Language::without_accents(const Letters& letters) const {
  Letters plain;
  for (const char32_t letter : letters) {
    if (letter < 0x80) {
      plain += letter;
    } else if (const auto known = folds_.find(letter); known != folds_.end()) {
      plain += known->second;
    } else {
      plain += fold(letter);
    }
  }
  return plain;
}

}  // namespace gladder::ladder
