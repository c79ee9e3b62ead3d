#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace gladder {

/// Splits lines of a table into cells, by libcsv. One object serves a whole file.
class CsvRow {
 public:
  CsvRow();
  ~CsvRow();

  /// The cells of `line`, without their quotes and outer blanks, valid until the next call.
  /// If `separator` is a blank, tabs separate too, and a run of blanks may give empty cells.
  [[nodiscard]] std::vector<std::string_view>& split(std::string_view line, char separator);

 private:
  std::unique_ptr<csv_parser> parser_;
  std::string text_;
  std::vector<std::string_view> cells_;
};

/// `text` as a cell of a table with commas: in quotes, if it needs them.
[[nodiscard]] std::string csv_cell(std::string_view text);

}  // namespace gladder
