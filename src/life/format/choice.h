#pragma once

// A text may hold several patterns. Its reader lists them, and reads the one that the user chose
// by a path such as "ships.rle/2" or "ships.rle/Glider".

#include <span>
#include <string>
#include <string_view>

#include "format/reading.h"

namespace gladder::life {

struct ListedPattern {
  /// Empty if it has none.
  std::string_view name;
  /// Where it starts; 0 in a file that has no lines.
  std::size_t line = 1;
};

class Choice {
 public:
  /// `wanted` is a number or a name, or empty for the first pattern. Messages can show how to
  /// choose only for an input that `has_path`.
  Choice(std::string wanted, bool has_path) : wanted_(std::move(wanted)), has_path_(has_path) {}

  [[nodiscard]] const std::string& wanted() const { return wanted_; }
  [[nodiscard]] bool has_path() const { return has_path_; }

  /// The index of the pattern to read. Throws InputError, with the list, if none or several fit.
  std::size_t pick(std::span<const ListedPattern> patterns, const ReadBudget& budget);
  /// For a first pattern that is made of all the others, so that reading it passes nothing over.
  void drop_note() { note_.clear(); }
  /// Adds the note about the patterns that were passed over. If the reader picked nothing, checks
  /// that its only pattern is the wanted one.
  void finish(Reading& reading, const ReadBudget& budget);

 private:
  std::string wanted_;
  bool has_path_;
  bool has_picked_ = false;
  std::string note_;
};

/// The lines of the chosen pattern, in a format whose patterns each open with a line that starts
/// with `opening`, as where files were joined.
[[nodiscard]] LineReader chosen_lines(std::string_view text, std::string_view opening,
                                      Choice& choice, ReadBudget& budget);

}  // namespace gladder::life
