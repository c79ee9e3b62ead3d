#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"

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

/// An immutable set of words, ordered by length and then by code point. Copies share their data.
///
/// A letter is one Unicode code point. Every function of the library that takes a word for a
/// lexicon applies `normalise` to it first, and throws InputError if it is not UTF-8.
class Lexicon {
 public:
  /// The built-in list, from SCOWL by Kevin Atkinson. It costs nothing to load.
  [[nodiscard]] static Lexicon english(const Spelling& spelling = {});
  /// Reads a file, or stdin for "-", in any format that docs/ladders.md lists.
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

  [[nodiscard]] std::size_t size() const;
  /// Throws InputError unless `index` is below `size()`.
  [[nodiscard]] std::string word(std::size_t index) const;
  [[nodiscard]] bool contains(std::string_view word) const;
  /// `word` as this lexicon would spell it.
  [[nodiscard]] std::string normalise(std::string_view word) const;

  [[nodiscard]] bool has_frequencies() const;
  /// How common `word` is, in the list's own unit; 0 if the list does not say.
  [[nodiscard]] double frequency(std::string_view word) const;

  /// The words that have `length` letters.
  [[nodiscard]] Lexicon of_length(std::size_t length) const;
  /// Up to `limit` listed words within two typing slips of `word`, the nearest and commonest first.
  [[nodiscard]] std::vector<std::string> suggest(std::string_view word,
                                                 std::size_t limit = 5) const;
  /// What was left out in reading.
  [[nodiscard]] std::span<const Skipped> skipped() const;

 private:
  friend const WordTable& table_of(const Lexicon& lexicon) { return *lexicon.table_; }
  friend struct Problem;
  explicit Lexicon(WordTable table);

  std::shared_ptr<const WordTable> table_;
};

}  // namespace gladder::ladder
