#pragma once

#include <optional>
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
    std::size_t too_short = 0;  // For the cut.
    std::size_t lost = 0;       // Those of them of which it left nothing.
  };

  EntryCollector(Speller speller, ReadBudget& budget, std::optional<Counting> counting = {});

  [[nodiscard]] ReadBudget& budget() const { return budget_; }
  /// Whether the number beside an entry is a count of reads, and not a frequency.
  [[nodiscard]] bool counts() const { return builder_.has_counts(); }
  void expect_duplicates() { builder_.expect_duplicates(); }

  /// Throws LimitError for a word that is too long.
  void add(std::string_view entry, double number = kNoNumber);
  /// The quick way for the usual entry, of ASCII letters and digits. Returns false for any other.
  bool add_if_plain(std::string_view entry, double number = kNoNumber);
  void skip(Skipped::Reason reason, std::string_view entry);
  /// Notes that two samples have this barcode.
  void add_clash(std::string_view entry) { clashes_.push_back(speller_.key(entry)); }
  /// The name of the list goes before `text`.
  void note(std::string_view text, Remedy remedy = Remedy::none);
  [[nodiscard]] std::vector<Note>& notes() { return notes_; }
  [[nodiscard]] Tally take_tally() { return std::exchange(tally_, {}); }

  [[nodiscard]] WordTable finish() &&;

 private:
  /// The part that counts. `size` is the entry's letters, and `start_of` gives where each begins.
  template <class StartOf>
  [[nodiscard]] std::string_view cut(std::string_view entry, std::size_t size, StartOf start_of);
  void add_plain_word(std::string_view entry, unsigned kinds, double number);
  void add_any_word(std::string_view entry, double number);

  Speller speller_;
  ReadBudget& budget_;
  std::optional<Counting> cut_;
  bool has_words_ = false;
  TableBuilder builder_;
  std::vector<Skipped> skipped_;
  std::vector<Note> notes_;
  std::vector<std::string> clashes_;
  Tally tally_;
  std::string lowered_;
};

}  // namespace gladder::ladder
