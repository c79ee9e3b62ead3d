#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lexicon/packed_words.h"

namespace gladder::ladder {

/// For a word that has none beside it. A `std::optional` would stall each call on its way there.
inline constexpr double kNoNumber = -1;

/// Gathers words in any order, and packs and sorts them once the alphabet is known.
class TableBuilder {
 public:
  /// With `counts`, the number beside a word is a count of reads and not a frequency.
  explicit TableBuilder(ReadBudget& budget, bool graphemes = false, bool counts = false);

  [[nodiscard]] bool has_counts() const { return has_counts_; }
  /// From now on duplicates are merged as the words come, so that memory follows the distinct ones.
  void expect_duplicates();
  /// From now on a word that comes without `shown` is its key in capitals, as DNA is written.
  void show_in_capitals() { is_in_capitals_ = true; }
  [[nodiscard]] bool is_in_capitals() const { return is_in_capitals_; }

  /// Throws InputError unless `key` is UTF-8. The numbers of duplicates add up, and the first
  /// of them without a capital, or else the first, says how the word is `shown` if its key does
  /// not. With counts, one that needs no `shown` comes before all. A count is 1 if none is given.
  void add(std::string_view key, double number = kNoNumber, std::string_view shown = {});
  /// The quick way to count a short word that needs no `shown`, once its letters have been seen.
  /// Returns false for any other.
  bool add_if_familiar(std::string_view word, double count);
  /// The table keeps its part of the budget for as long as it lives.
  [[nodiscard]] WordTable finish() &&;

 private:
  /// Words as they came. A column goes only as far as the last word that has a value in it.
  struct Batch {
    std::size_t count = 0;
    /// The words end to end. Graphemes could fuse, so then a line end follows each.
    std::string text;
    LargeVector<std::uint64_t> limbs;  // In place of the text.
    LargeVector<float> frequencies;
    LargeVector<std::uint64_t> counts;
    LargeVector<std::size_t> spellings;
  };

  /// The words of one length.
  struct Bucket {
    Batch pending;
    Batch familiar;     // Packed as they came, in `alphabet_`.
    WordGroup settled;  // Sorted and distinct, and packed in `alphabet_`.
    std::optional<PackedWords> storage;
  };

  /// Returns how many `key` has.
  std::size_t note_letters(std::string_view key);
  [[nodiscard]] Alphabet alphabet_so_far() const;
  [[nodiscard]] Bucket& bucket_for(std::size_t length);
  template <class Visit>
  void for_each_bucket(Visit visit);
  template <class Column, class Value>
  void append(Column& column, std::size_t at, Value value, Value otherwise);
  [[nodiscard]] std::uint64_t to_count(double number, std::string_view key) const;

  void note_pending(std::size_t bytes);
  /// Packs the pending words, and sorts them into the settled ones.
  void settle();
  void settle(std::size_t length, Batch batch);
  [[nodiscard]] PackedWords pack(Batch batch, WordGroup& group);
  void drop_unused_spellings();

  ReadBudget& budget_;
  bool has_graphemes_;
  bool has_counts_;
  bool has_frequencies_ = false;
  bool is_in_capitals_ = false;
  std::array<Bucket, 32> short_buckets_;
  std::map<std::size_t, Bucket> long_buckets_;
  std::array<bool, 256> bytes_seen_{};
  std::vector<bool> wide_letters_seen_;
  std::set<std::string, std::less<>> graphemes_seen_;
  std::string spellings_;  // As in `WordTable`.
  Alphabet alphabet_;
  Alphabet shown_alphabet_;  // The same, perhaps in capitals.
  std::size_t settled_words_ = 0;
  std::size_t pending_bytes_ = 0;
  std::size_t most_pending_bytes_ = SIZE_MAX;
  Skipped duplicates_{Skipped::Reason::duplicate, 0, ""};
};

/// `table` less some of its words. The lengths that lose none are shared.
[[nodiscard]] WordTable without_words(WordTable table, std::vector<WordId> ids,
                                      const MemoryBudget& budget);

}  // namespace gladder::ladder
