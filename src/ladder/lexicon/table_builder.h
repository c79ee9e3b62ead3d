#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lexicon/word_table.h"
#include "read_budget.h"

namespace gladder::ladder {

/// Gathers words in any order, and packs and sorts them once the alphabet is known.
class TableBuilder {
 public:
  explicit TableBuilder(ReadBudget& budget) : budget_(budget) {}

  /// Throws InputError unless `word` is UTF-8. The frequencies of duplicates add up.
  void add(std::string_view word, double frequency = 0);
  /// The table keeps its part of the budget for as long as it lives.
  [[nodiscard]] WordTable finish() &&;

 private:
  /// The words of one length, end to end.
  struct Bucket {
    std::size_t count = 0;
    std::string text;
    std::vector<float> frequencies;  // Only as far as the last word that has a frequency.
  };

  [[nodiscard]] Alphabet alphabet() const;
  [[nodiscard]] Bucket& bucket_for(std::size_t length);

  ReadBudget& budget_;
  std::array<Bucket, 32> short_buckets_;
  std::map<std::size_t, Bucket> long_buckets_;
  std::array<bool, 256> bytes_seen_{};
  std::vector<bool> wide_letters_seen_;
  bool has_frequencies_ = false;
};

}  // namespace gladder::ladder
