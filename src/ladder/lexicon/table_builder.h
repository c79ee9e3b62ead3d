#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lexicon/word_table.h"
#include "read_budget.h"

namespace gladder::ladder {

/// Gathers words in any order, and packs and sorts them once the alphabet is known.
class TableBuilder {
 public:
  explicit TableBuilder(ReadBudget& budget, bool graphemes = false)
      : budget_(budget), has_graphemes_(graphemes) {}

  /// Throws InputError unless `key` is UTF-8. The frequencies of duplicates add up, and the first
  /// of them without a capital, or else the first, says how the word is `shown` if its key does
  /// not.
  void add(std::string_view key, double frequency = 0, std::string_view shown = {});
  /// The table keeps its part of the budget for as long as it lives.
  [[nodiscard]] WordTable finish() &&;

 private:
  /// The words of one length, end to end. Graphemes could fuse, so then a line end follows each.
  struct Bucket {
    std::size_t count = 0;
    std::string text;
    std::vector<float> frequencies;      // Only as far as the last word that has a frequency.
    std::vector<std::size_t> spellings;  // Likewise.
  };

  /// Returns how many `key` has.
  std::size_t note_letters(std::string_view key);
  [[nodiscard]] Alphabet alphabet() const;
  [[nodiscard]] Bucket& bucket_for(std::size_t length);

  ReadBudget& budget_;
  bool has_graphemes_;
  std::array<Bucket, 32> short_buckets_;
  std::map<std::size_t, Bucket> long_buckets_;
  std::array<bool, 256> bytes_seen_{};
  std::vector<bool> wide_letters_seen_;
  std::set<std::string, std::less<>> graphemes_seen_;
  std::string spellings_;  // As in `WordTable`.
  bool has_frequencies_ = false;
};

/// `table` less some of its words. The lengths that lose none are shared.
[[nodiscard]] WordTable without_words(WordTable table, std::vector<WordId> ids,
                                      const MemoryBudget& budget);

}  // namespace gladder::ladder
