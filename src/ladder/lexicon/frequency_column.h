#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lexicon/entry_collector.h"

namespace gladder::ladder {

/// Whether `cell` is a number in some country's spelling: "9120", "9,120", "1.234,5", "3e-7", "2%".
[[nodiscard]] bool looks_numeric(std::string_view cell);

/// Whether `cell` is empty, or says in the manner of "N/A" that there is no number.
[[nodiscard]] bool means_unknown(std::string_view cell);

/// Nullopt unless `cell` is a finite number. A mark that could separate thousands does so, unless
/// it is `decimal_mark`.
[[nodiscard]] std::optional<double> number_in(std::string_view cell, char decimal_mark = 0);

/// Adds words with the numbers beside them. "1.234" alone could be either of two numbers, so such
/// an entry waits until another has shown the decimal mark, or the column ends. A last row "Total"
/// is dropped if it is the sum of the others.
class FrequencyColumn {
 public:
  explicit FrequencyColumn(EntryCollector& entries, bool holds_ranks = false)
      : entries_(entries), holds_ranks_(holds_ranks) {}

  void add(std::string_view word, std::string_view cell, std::size_t line);
  /// The quick way for a plain entry with a whole number. Returns false for any other.
  bool add_if_plain(std::string_view word, std::string_view cell);
  void finish();

 private:
  struct Waiting {
    std::string word;
    std::string cell;
    std::size_t line;
  };

  [[nodiscard]] bool is_sum(std::string_view cell) const;
  void add_or_hold(std::string_view word, std::string_view cell, std::size_t line);
  void add_now(std::string_view word, std::string_view cell, std::size_t line);

  EntryCollector& entries_;
  bool holds_ranks_;
  char decimal_mark_ = 0;  // The first mark seen where it could not separate thousands.
  std::vector<Waiting> waiting_;
  std::optional<Waiting> total_;  // The last row so far, if it is so headed.
  std::size_t unnumbered_ = 0;
  double sum_ = 0;
  double rounding_ = 0;  // How far rounding its fractions may have moved that.
};

}  // namespace gladder::ladder
