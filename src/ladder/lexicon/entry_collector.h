#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "language/speller.h"
#include "lexicon/table_builder.h"

namespace gladder::ladder {

/// Turns the entries of a list, whatever its format, into words, and counts those left out.
class EntryCollector {
 public:
  /// Of the entries since the last `take_tally`.
  struct Tally {
    std::size_t words = 0;
    std::size_t others = 0;
    std::string first_other;
  };

  EntryCollector(Speller speller, ReadBudget& budget)
      : speller_(std::move(speller)), budget_(budget), builder_(budget, speller_.graphemes) {}

  [[nodiscard]] ReadBudget& budget() const { return budget_; }

  /// Throws LimitError for a word that is too long.
  void add(std::string_view entry, double frequency = 0);
  /// The quick way for the usual entry, of ASCII letters and digits. Returns false for any other.
  bool add_if_plain(std::string_view entry, double frequency = 0);
  void skip(Skipped::Reason reason, std::string_view entry);
  /// The name of the list goes before `text`.
  void note(std::string_view text, Remedy remedy = Remedy::none);
  [[nodiscard]] std::vector<Note>& notes() { return notes_; }
  [[nodiscard]] Tally take_tally() { return std::exchange(tally_, {}); }

  [[nodiscard]] WordTable finish() &&;

 private:
  Speller speller_;
  ReadBudget& budget_;
  TableBuilder builder_;
  std::vector<Skipped> skipped_;
  std::vector<Note> notes_;
  Tally tally_;
  std::string lowered_;
};

}  // namespace gladder::ladder
