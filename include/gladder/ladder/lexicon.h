#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gladder/context.h"
#include "gladder/error.h"

namespace gladder::ladder {

struct WordTable;

/// How entries become words. By default they are put in NFC and lower-cased letter by letter.
struct Spelling {
  bool keep_case = false;
  /// Reads "pâté" as "pate". Marks that are letters of their script, as in Hindi, stay.
  bool fold_accents = false;
  /// Skips entries that start with a capital.
  bool drop_names = false;
};

/// The entries of a list that were left out for one reason.
struct Skipped {
  enum class Reason { not_a_word, name, duplicate, header };

  Reason reason = Reason::not_a_word;
  std::size_t count = 0;
  std::string example;
};

/// The built-in list, as a `ListSource`.
struct EnglishList {};

/// The bytes of a file, and the name that messages give it.
struct ListText {
  std::string bytes;
  std::string name;
};

/// Strings that are each an entry of a list. `frequencies` is empty, or has one for each.
struct ListEntries {
  std::vector<std::string> words;
  std::vector<double> frequencies = {};
};

/// Where words come from. The path "-" is stdin.
using ListSource = std::variant<EnglishList, std::filesystem::path, ListText, ListEntries>;

/// Reads a list as sequences with their counts, for `cluster` and `correct`. Each entry counts
/// once, or as often as the whole number beside it says, and is shown as it is listed.
struct Counting {
  /// Only these letters of each entry count, from 1. A shorter entry gives those that it has.
  std::size_t first = 1;
  std::size_t last = SIZE_MAX;
};

struct ListOptions {
  Spelling spelling = {};
  /// A tag such as "tr" or "pt-BR". Case then follows that language, a final form is the same
  /// letter as its usual one, and `fold_accents` keeps the letters of its own alphabet.
  std::string language = {};
  /// Whether a letter is a grapheme cluster, and not a code point.
  bool graphemes = false;
  /// Whether results spell a word as its first entry does, passing over one that is a name.
  bool as_listed = false;

  /// By iconv's name for it. Of several lists, it holds only for those that are not Unicode.
  std::string encoding = {};
  /// The heading of a table's column of words, or its number from 1, or "all" for every column that
  /// could be the words. Of several lists, a heading holds for those that have it, and a number for
  /// the first and for any that is ambiguous.
  std::string column = {};
  /// A Hunspell affix file, by which the list is expanded into all its words.
  std::filesystem::path affixes = {};

  std::vector<ListSource> add = {};
  std::vector<ListSource> exclude = {};
  /// Whether `read_alike` is to follow, so that there are several lists even without those two.
  bool has_other_lists = false;
  std::optional<Counting> counting = {};
};

/// Something that reading a list assumed or lost, and that its owner should be told.
struct Note {
  std::string text;
  Remedy remedy = Remedy::none;
};

/// An immutable set of words, ordered by length and then by code point. Copies share their data.
///
/// A letter is one Unicode code point, unless the list was read with `graphemes`. Every function of
/// the library that takes a word for a lexicon applies `normalise` to it first, and throws
/// InputError if it is not UTF-8.
class Lexicon {
 public:
  /// The built-in list, from SCOWL by Kevin Atkinson. It costs nothing to load.
  [[nodiscard]] static Lexicon english(const Spelling& spelling = {});
  /// Reads a file, or stdin for "-", in any format that docs/word-lists.md lists.
  /// Throws FileError, or InputError with the line. The words count against the job's budget
  /// for as long as they live.
  [[nodiscard]] static Lexicon load_within(const std::filesystem::path& path,
                                           const Spelling& spelling, const Context& context);
  [[nodiscard]] static Lexicon load(const std::filesystem::path& path,
                                    const Spelling& spelling = {});
  /// As `load`, for the bytes of a file called `name`.
  [[nodiscard]] static Lexicon parse_within(std::string bytes, std::string_view name,
                                            const Spelling& spelling, const Context& context);
  [[nodiscard]] static Lexicon parse(std::string bytes, std::string_view name,
                                     const Spelling& spelling = {});
  /// Treats each string as an entry of a list. `frequencies` is empty, or has one for each.
  [[nodiscard]] static Lexicon from_words(const std::vector<std::string>& words,
                                          const Spelling& spelling = {},
                                          const std::vector<double>& frequencies = {});
  /// Takes each string as a word, whatever it holds. Nothing is normalised, now or in queries.
  [[nodiscard]] static Lexicon verbatim(const std::vector<std::string>& words);
  /// The same with a count of reads for each, or none if each counts once.
  [[nodiscard]] static Lexicon verbatim_counts(const ListEntries& entries,
                                               const Context& context = {});

  /// Any of those lists, with all that can be said about reading it. Throws InputError if a file
  /// has entries but no words, or is a table with two columns that could be the words.
  [[nodiscard]] static Lexicon read(ListSource source, const ListOptions& options,
                                    const Context& context = {});
  /// Reads a second list, such as the common words, so that it spells them as this one does.
  [[nodiscard]] Lexicon read_alike(ListSource source, const Context& context = {}) const;
  /// The same for the reads that are to be corrected against this list.
  [[nodiscard]] Lexicon count_alike(ListSource source, const Counting& counting = {},
                                    const Context& context = {}) const;

  [[nodiscard]] std::size_t size() const;
  /// Throws InputError unless `index` is below `size()`.
  [[nodiscard]] std::string word(std::size_t index) const;
  [[nodiscard]] bool contains(std::string_view word) const;
  /// `word` as this lexicon would spell it.
  [[nodiscard]] std::string normalise(std::string_view word) const;

  [[nodiscard]] bool has_frequencies() const;
  /// How common `word` is, in the list's own unit; 0 if the list does not say.
  [[nodiscard]] double frequency(std::string_view word) const;
  /// The reads of `word(index)`: 1 unless the list was counted.
  [[nodiscard]] std::uint64_t count(std::size_t index) const;

  /// The words that have `length` letters.
  [[nodiscard]] Lexicon of_length(std::size_t length) const;
  /// The same without English slurs and obscenities. A ladder may still start or end on one.
  [[nodiscard]] Lexicon family_safe(const Context& context = {}) const;
  /// Up to `limit` listed words within two typing slips of `word`, the nearest and commonest first.
  [[nodiscard]] std::vector<std::string> suggest(std::string_view word,
                                                 std::size_t limit = 5) const;
  /// What was left out in reading.
  [[nodiscard]] std::span<const Skipped> skipped() const;
  [[nodiscard]] std::span<const Note> notes() const;

 private:
  friend const WordTable& table_of(const Lexicon& lexicon) { return *lexicon.table_; }
  friend struct Problem;
  explicit Lexicon(WordTable table);

  std::shared_ptr<const WordTable> table_;
};

}  // namespace gladder::ladder
