// Hunspell checks a word by taking affixes off it. This goes the other way, and puts on each stem
// all that it can take: a prefix, one or two suffixes, or both. A flag of the stem allows an affix,
// and so does a flag that another of the word's affixes passes on.

#include "hunspell/dictionary.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <unordered_set>
#include <utility>

#include "lexicon/fields.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kMostForms = 50'000'000;

struct Stem {
  std::string_view word;
  std::string_view flags;
  bool has_stray_blank = false;  // Hunspell takes it for a part of the word.
};

/// Calls `visit` with each stem, while `lines` stands at it.
template <class Visit>
void for_each_stem(LineReader& lines, Visit visit) {
  bool is_first = true;
  while (const std::optional<std::string_view> line = lines.next()) {
    std::string_view entry = without_comment(*line);
    if (entry.empty() || line->starts_with('\t')) continue;
    entry = entry.substr(0, entry.find('\t'));
    std::size_t slash = entry.find('/');
    while (slash != entry.npos && slash > 0 && entry[slash - 1] == '\\') {
      slash = entry.find('/', slash + 1);
    }
    Stem stem{entry.substr(0, slash), slash == entry.npos ? "" : entry.substr(slash + 1)};
    stem.flags = stem.flags.substr(0, stem.flags.find(' '));
    // A blank may also start a description such as "po:noun".
    if (const std::size_t colon = stem.word.find(':'); colon != entry.npos) {
      stem = {stem.word.substr(0, stem.word.rfind(' ', colon)), ""};
    }
    stem.has_stray_blank =
        stem.word.ends_with(' ') || (stem.word.end() == entry.end() &&
                                     stem.word.end() != line->end() && *stem.word.end() == ' ');
    stem.word = trim(stem.word);
    if (!std::exchange(is_first, false) || !is_stem_count(stem.word)) visit(stem);
  }
}

bool meets(std::u32string_view letters, const std::vector<LetterClass>& condition) {
  for (std::size_t at = condition.size(); at-- > 0;) {
    const bool is_among = condition[at].letters.find(letters[at]) != Letters::npos;
    if (is_among == condition[at].is_negated) return false;
  }
  return true;
}

/// Calls `visit` with each affix of the classes that `flags` name.
template <class Visit>
void for_each_affix(const AffixClasses& classes, const Flags& flags, Visit visit) {
  for (const Flag flag : flags) {
    const auto found = classes.find(flag);
    if (found == classes.end()) continue;
    for (const Affix& affix : found->second) visit(affix);
  }
}

Flags flags_except(Flags flags, const Flags& others) {
  std::erase_if(flags, [&](Flag flag) { return has_flag(others, flag); });
  return flags;
}

/// Makes the forms of one stem at a time.
class Inflector {
 public:
  using Emit = std::function<void(const Letters&)>;

  Inflector(const AffixFile& file, ReadBudget& budget, Emit emit)
      : file_(file), budget_(budget), emit_(std::move(emit)) {}

  /// Emits the forms that have an affix.
  void inflect(const Letters& stem, const Flags& flags) {
    flags_ = flags;
    prefixes_.clear();
    for_each_affix(file_.prefixes, flags, [&](const Affix& prefix) {
      if (has(prefix, file_.only_in_compound)) return;
      if (!has(prefix, file_.need_affix)) emit_prefixed(prefix, stem);
      if (!prefix.combines) return;
      prefixes_.push_back(&prefix);
      for_each_suffix(stem, flags_except(prefix.continuation, flags),
                      [&](const Affix& suffix) { add_suffix(stem, suffix, &prefix); });
    });
    for_each_suffix(stem, flags, [&](const Affix& suffix) { add_suffix(stem, suffix, nullptr); });
  }

 private:
  static bool has(const Affix& affix, Flag flag) { return has_flag(affix.continuation, flag); }

  [[nodiscard]] bool has_room_for(const Affix& affix, const Letters& word) const {
    return word.size() >= affix.condition.size() &&
           word.size() >= affix.strip.size() + (file_.full_strip ? 0 : 1);
  }

  [[nodiscard]] bool takes_suffix(const Letters& word, const Affix& suffix) const {
    return has_room_for(suffix, word) && word.ends_with(suffix.strip) &&
           meets(std::u32string_view(word).substr(word.size() - suffix.condition.size()),
                 suffix.condition);
  }

  /// Calls `visit` with each suffix of those classes that fits `word`.
  template <class Visit>
  void for_each_suffix(const Letters& word, const Flags& flags, Visit visit) const {
    const std::uint64_t last = letter_bit(word.empty() ? 0 : word.back());
    for_each_affix(file_.suffixes, flags, [&](const Affix& suffix) {
      budget_.note_progress(1);
      if ((suffix.last_letters & last) != 0 && takes_suffix(word, suffix)) visit(suffix);
    });
  }

  static Letters suffixed(const Letters& word, const Affix& suffix) {
    return word.substr(0, word.size() - suffix.strip.size()) + suffix.add;
  }

  void emit_prefixed(const Affix& prefix, const Letters& word) {
    budget_.note_progress(1);
    if (!has_room_for(prefix, word) || !word.starts_with(prefix.strip)) return;
    if (meets(word, prefix.condition)) emit_(prefix.add + word.substr(prefix.strip.size()));
  }

  /// `sponsor` is the prefix that allows `suffix`, or null if the stem does.
  void add_suffix(const Letters& stem, const Affix& suffix, const Affix* sponsor) {
    if (has(suffix, file_.only_in_compound)) return;
    const Letters word = suffixed(stem, suffix);
    const bool needs_prefix = sponsor != nullptr || has(suffix, file_.circumfix);
    const bool needs_affix = has(suffix, file_.need_affix);
    if (!needs_prefix && !needs_affix) emit_(word);
    for_each_prefix_with(suffix, sponsor, [&](const Affix& prefix) {
      if (!needs_affix || !has(prefix, file_.need_affix)) emit_prefixed(prefix, word);
    });

    for_each_suffix(word, suffix.continuation, [&](const Affix& second) {
      const Letters longer = suffixed(word, second);
      if (!needs_prefix) emit_(longer);
      if (!second.combines) return;
      for_each_prefix_with(suffix, sponsor,
                           [&](const Affix& prefix) { emit_prefixed(prefix, longer); });
      if (needs_prefix) return;
      for_each_affix(file_.prefixes, second.continuation, [&](const Affix& prefix) {
        if (prefix.combines && !has(prefix, file_.only_in_compound)) emit_prefixed(prefix, longer);
      });
    });
  }

  /// Calls `visit` with each prefix that may go with the stem and `suffix`.
  template <class Visit>
  void for_each_prefix_with(const Affix& suffix, const Affix* sponsor, Visit visit) const {
    if (!suffix.combines) return;
    const auto offer = [&](const Affix& prefix) {
      if (has(prefix, file_.circumfix) == has(suffix, file_.circumfix)) visit(prefix);
    };
    if (sponsor != nullptr) return offer(*sponsor);
    for (const Affix* prefix : prefixes_) offer(*prefix);
    for_each_affix(file_.prefixes, flags_except(suffix.continuation, flags_),
                   [&](const Affix& prefix) {
                     if (prefix.combines && !has(prefix, file_.only_in_compound)) offer(prefix);
                   });
  }

  const AffixFile& file_;
  ReadBudget& budget_;
  Emit emit_;
  Flags flags_;                         // The stem's.
  std::vector<const Affix*> prefixes_;  // Those of its own that combine with a suffix.
};

/// The words that a dictionary forbids, and so takes back from the stems that would make them.
struct ForbiddenWords {
  ForbiddenWords(LineReader lines, const AffixFile& affixes) {
    if (affixes.forbidden == AffixFile::kNoFlag) return;
    ReadBudget& budget = lines.budget();
    const auto keep = [&](std::unordered_set<Letters>& words, const Letters& word) {
      constexpr double kBytesOfANode = 80;
      budget.claim(kBytesOfANode + static_cast<double>(word.size() * sizeof(char32_t)));
      words.insert(word);
    };
    Inflector inflector(affixes, budget, [&](const Letters& form) { keep(forms, form); });
    for_each_stem(lines, [&](const Stem& stem) {
      const Flags flags = affixes.flags_in(stem.flags, lines);
      if (!has_flag(flags, affixes.forbidden)) return;
      const Letters word = affixes.letters_in(stem.word);
      keep(stems, word);
      inflector.inflect(word, flags);
    });
  }

  std::unordered_set<Letters> stems;
  std::unordered_set<Letters> forms;  // These yield to a stem that is spelled alike.
};

[[noreturn]] void refuse_many_forms(std::string_view name) {
  throw LimitError(fmt::format(
      "{}: its affixes make more than {} million words; read the stems alone, or fewer of them",
      name, kMostForms / 1'000'000));
}

/// Tries a sample of the stems, so that a dictionary far past the limit is refused at once.
void refuse_if_far_too_many(LineReader lines, const AffixFile& affixes) {
  constexpr std::size_t kOneIn = 101;
  std::size_t stems = 0;
  std::size_t forms = 0;
  Inflector inflector(affixes, lines.budget(), [&](const Letters&) {
    if (++forms * kOneIn > kMostForms * 3 / 2) refuse_many_forms(lines.budget().name());
  });
  for_each_stem(lines, [&](const Stem& stem) {
    if (++stems % kOneIn != 0) return;
    inflector.inflect(affixes.letters_in(stem.word), affixes.flags_in(stem.flags, lines));
  });
}

}  // namespace

bool is_stem_count(std::string_view line) {
  return !line.empty() && line.find_first_not_of("0123456789") == std::string_view::npos;
}

void read_stems(LineReader lines, EntryCollector& entries) {
  for_each_stem(lines, [&](const Stem& stem) { entries.add(stem.word); });
}

void expand_stems(const LineReader& start, const AffixFile& affixes, EntryCollector& entries) {
  refuse_if_far_too_many(start, affixes);
  const ForbiddenWords forbidden(start, affixes);
  LineReader lines = start;
  std::size_t forms = 0;
  const auto add = [&](const Letters& word) {
    if (++forms > kMostForms) refuse_many_forms(entries.budget().name());
    entries.budget().note_progress(word.size());
    if (!forbidden.stems.contains(word)) entries.add(affixes.text_of(word));
  };
  Inflector inflector(affixes, entries.budget(), [&](const Letters& form) {
    if (!forbidden.forms.contains(form)) add(form);
  });
  for_each_stem(lines, [&](const Stem& stem) {
    if (stem.has_stray_blank) {
      return entries.skip(Skipped::Reason::not_a_word, std::string(stem.word) + ' ');
    }
    const Flags flags = affixes.flags_in(stem.flags, lines);
    if (has_flag(flags, affixes.forbidden) || has_flag(flags, affixes.only_in_compound)) return;
    const Letters word = affixes.letters_in(stem.word);
    if (!has_flag(flags, affixes.need_affix)) add(word);
    inflector.inflect(word, flags);
  });
}

}  // namespace gladder::ladder
