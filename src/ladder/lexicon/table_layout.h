#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text_input.h"

namespace gladder::ladder {

inline constexpr std::size_t kNoColumn = SIZE_MAX;

/// The first column from `start` whose cell passes `test`, or `kNoColumn`.
template <class Row, class Test>
[[nodiscard]] std::size_t find_column(const Row& row, Test test, std::size_t start = 0) {
  for (std::size_t column = start; column < row.size(); ++column) {
    if (test(row[column])) return column;
  }
  return kNoColumn;
}

/// Empty if the row is too short to have it.
[[nodiscard]] inline std::string_view cell_of(std::span<const std::string_view> row,
                                              std::size_t column) {
  return column < row.size() ? row[column] : "";
}

/// What the user has said about where the words of a table are.
struct ColumnChoice {
  enum class Use { in_doubt, if_present, always };

  /// A heading, a number from 1, "all", or empty.
  std::string column;
  Use use = Use::in_doubt;

  [[nodiscard]] bool is_all() const { return column == "all"; }
  [[nodiscard]] bool is_number() const { return column_in({}) != kNoColumn; }

  /// The one that is meant among `headings`, or `kNoColumn`. A number need not be among them.
  [[nodiscard]] std::size_t column_in(std::span<const std::string_view> headings) const;
};

struct TableLayout {
  char separator = 0;
  std::size_t margin = 0;         // Empty cells before each row. The columns count from there.
  std::size_t heading_lines = 0;  // Titles and the header.
  std::vector<std::string> header;
  std::size_t width = 0;  // Of a typical row.
  std::size_t word_column = 0;
  std::size_t frequency_column = kNoColumn;
  bool holds_ranks = false;     // In place of frequencies.
  bool has_bare_words = false;  // Rows of one cell.
  bool is_chosen = false;       // By the user.
  bool is_all_words = false;    // The user has chosen every cell.
  /// Whether it is a table only by labels such as "noun", which a definition may start with too.
  bool is_only_labelled = false;
};

/// The layout that the first lines show, or nullopt if they are no table. Throws InputError if two
/// columns could be the words, or if none is the chosen one.
[[nodiscard]] std::optional<TableLayout> find_layout(const LineReader& lines,
                                                     const ColumnChoice& choice);

/// For text that is neither a table with numbers or headings, nor a glossary: nullopt if it is a
/// list with any number of words on a line. A few full columns of words are a doubt, as above.
[[nodiscard]] std::optional<TableLayout> find_layout_of_bare_columns(const LineReader& lines,
                                                                     const ColumnChoice& choice);

}  // namespace gladder::ladder
