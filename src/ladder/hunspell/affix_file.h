#pragma once

// The part of a Hunspell `.aff` that says which words there are, as the manual hunspell(5) has it.
// What it says about compounds and suggestions is passed over.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "gladder/context.h"
#include "language/letters.h"
#include "text_input.h"

namespace gladder::ladder {

using Flag = char32_t;
using Flags = std::u32string;

[[nodiscard]] inline bool has_flag(const Flags& flags, Flag flag) {
  return flags.find(flag) != Flags::npos;
}

/// One position of a condition: `a`, `[aeiou]`, `[^aeiou]`, or `.`, which excludes nothing.
struct LetterClass {
  Letters letters;
  bool is_negated = false;
};

[[nodiscard]] inline std::uint64_t letter_bit(char32_t letter) {
  return std::uint64_t{1} << (letter % 64);
}

/// One way to put a prefix or a suffix on a word.
struct Affix {
  Letters strip;
  Letters add;
  /// What that end of the word must be like, before `strip` is taken off.
  std::vector<LetterClass> condition;
  /// The flags that the word then has, which may allow another affix.
  Flags continuation;
  /// Whether an affix may go on the other end as well.
  bool combines = false;
  /// For a suffix, a quick test that most words fail: their last letter's `letter_bit` is in this.
  std::uint64_t last_letters = 0;
};

using AffixClasses = std::unordered_map<Flag, std::vector<Affix>>;

struct AffixFile {
  enum class FlagForm { letter, two_letters, number };
  static constexpr Flag kNoFlag = UINT32_MAX;

  /// `encoding` overrides the file's own. Throws FileError, or InputError with the line.
  [[nodiscard]] static AffixFile load(const std::filesystem::path& path,
                                      const std::string& encoding, const Context& context);

  /// The flags after a slash, on the line that `lines` last gave.
  [[nodiscard]] Flags flags_in(std::string_view text, const LineReader& lines) const;
  /// A word or an affix without the letters that the file ignores. With `complex_prefixes` it is
  /// also reversed, so that the two affixes that one end may take are always suffixes.
  [[nodiscard]] Letters letters_in(std::string_view text) const;
  /// The way back, through the output conversions.
  [[nodiscard]] std::string text_of(Letters word) const;

  std::string encoding;
  AffixClasses prefixes;
  AffixClasses suffixes;

  Flag need_affix = kNoFlag;
  Flag forbidden = kNoFlag;
  Flag only_in_compound = kNoFlag;
  Flag circumfix = kNoFlag;
  bool full_strip = false;
  bool complex_prefixes = false;

  FlagForm flag_form = FlagForm::letter;
  std::vector<Flags> aliases;
  Letters ignored;
  std::vector<std::pair<Letters, Letters>> conversions;  // The longest first.
};

/// What matters of an affix file when only the stems are read. It need not be free of faults.
struct AffixSummary {
  std::string encoding;  // Empty if it names none.
  bool has_affixes = false;

  [[nodiscard]] static AffixSummary load(const std::filesystem::path& path, const Context& context);
};

}  // namespace gladder::ladder
