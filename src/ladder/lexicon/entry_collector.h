#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lexicon/table_builder.h"

namespace gladder::ladder {

/// Turns the entries of a list, whatever its format, into words, and counts those left out.
class EntryCollector {
 public:
  EntryCollector(const Spelling& spelling, ReadBudget& budget)
      : spelling_(spelling), budget_(budget), builder_(budget) {}

  [[nodiscard]] ReadBudget& budget() const { return budget_; }

  /// Throws LimitError for a word that is too long.
  void add(std::string_view entry, double frequency = 0);
  /// The quick way for the usual entry, of ASCII letters and digits. Returns false for any other.
  bool add_if_plain(std::string_view entry, double frequency = 0);
  void skip(Skipped::Reason reason, std::string_view entry);

  [[nodiscard]] WordTable finish() &&;

 private:
  Spelling spelling_;
  ReadBudget& budget_;
  TableBuilder builder_;
  std::vector<Skipped> skipped_;
  std::string lowered_;
};

}  // namespace gladder::ladder
