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
  /// Throws InputError unless `word` is UTF-8. The frequencies of duplicates add up.
  void add(std::string_view word, double frequency = 0);
  [[nodiscard]] WordTable finish(const ReadBudget& budget) &&;

 private:
  /// The words of one length, end to end.
  struct Pile {
    std::size_t count = 0;
    std::string text;
    std::vector<float> frequencies;  // Only as far as the last word that has a frequency.
  };

  [[nodiscard]] Alphabet alphabet() const;
  [[nodiscard]] Pile& pile_for(std::size_t length);

  std::array<Pile, 32> short_piles_;
  std::map<std::size_t, Pile> long_piles_;
  std::array<bool, 256> bytes_seen_{};
  std::vector<bool> wide_letters_seen_;
  bool has_frequencies_ = false;
};

}  // namespace gladder::ladder
