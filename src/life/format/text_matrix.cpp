// A matrix with a row on each line, as people type it and as spreadsheets save it: under a title or
// column names, in quotes, among empty rows and columns.

#include <fmt/format.h>

#include <ostream>

#include "csv_row.h"
#include "format/board_rows.h"
#include "format/writing.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// A comma comes late, because where semicolons or tabs divide the cells it is a decimal mark.
std::string_view separator_in_row(std::string_view line) {
  for (const std::string_view separator : {";", "\t", ",", "|", " "}) {
    if (line.find(separator) != line.npos) return separator;
  }
  return "";
}

/// The usual row: single digits, with one character or nothing between them.
bool read_digit_row(std::string_view line, std::size_t stride, std::vector<State>& row) {
  if (stride == 2 && line.size() % 2 == 0) return false;
  row.resize((line.size() + stride - 1) / stride);
  bool is_odd = false;
  for (std::size_t i = 0; i < row.size(); ++i) {
    row[i] = static_cast<State>(line[i * stride] - '0');
    is_odd |= row[i] > 9;
  }
  for (std::size_t i = 1; stride == 2 && i < line.size(); i += 2) is_odd |= line[i] != line[1];
  return !is_odd && (stride == 1 || !is_digit(line[1]));
}

/// Reads any other row, and returns the number of empty columns before it.
std::size_t read_cells(std::span<const std::string_view> cells, std::int64_t row_number,
                       const LineReader& lines, std::vector<State>& row) {
  while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
  const std::size_t indent =
      std::ranges::find_if_not(cells, &std::string_view::empty) - cells.begin();
  row.clear();
  for (const std::string_view cell : cells.subspan(indent)) {
    const auto state = state_in_field(cell);
    if (!state) lines.fail(describe_bad_field(cell, row_number, row.size() + 1));
    row.push_back(*state);
  }
  return indent;
}

void write_rows(std::ostream& out, const Document& document, std::string_view separator) {
  // An empty file is no matrix, so no cells at all are written as one dead one.
  const Box box = drawn_box(document).value_or(Box{});
  const bool has_long_states = document.pattern.highest_state() > 9;
  if (separator.empty() && has_long_states) separator = " ";
  // Alone on its line, 12 would be read as two cells.
  const std::string_view ending = has_long_states && box.width() == 1 ? ",\n" : "\n";
  std::string line;
  for_each_row(document.pattern, box, [&](std::span<const State> row) {
    line.clear();
    append_states(line, row, separator);
    out << line << ending;
  });
}

}  // namespace

bool is_matrix_row(std::string_view line) {
  // A row with a slip in it must still count as a row, so that the slip is reported.
  const auto fields = split(line, " \t,;|\"'");
  const auto cells = std::count_if(fields.begin(), fields.end(), state_in_field);
  if (2 * cells > std::ssize(fields)) return true;
  if (fields.empty() || line.find_first_of("-/:", 1) != line.npos) return false;
  const auto bits =
      std::count_if(line.begin(), line.end(), [](char c) { return c == '0' || c == '1'; });
  const auto letters =
      std::count_if(line.begin(), line.end(), [](char c) { return is_lower(to_lower(c)); });
  return bits > 0 && bits >= letters && (cells > 0 || fields.size() == 1);
}

Reading read_text_matrix(LineReader lines) {
  BoardRows rows(lines.budget());
  CsvRow splitter;
  std::vector<State> row;
  std::vector<std::string> warnings;
  std::string_view first_separator;
  std::size_t first_indent = 0;
  while (const auto whole = lines.next()) {
    std::string_view line = trim(*whole);
    if (line.find_first_not_of(",;| \t\"") == line.npos) continue;
    // A comment needs the blank, because a spreadsheet's errors, such as #N/A, start with '#' too.
    if (line == "#" || line.starts_with("# ")) continue;
    if (rows.height() == 0 && !is_matrix_row(line.substr(0, 4096))) {
      constexpr std::size_t kMostTitles = 1000;
      if (warnings.size() == kMostTitles) lines.refuse("over 1,000 lines are titles; delete them");
      warnings.push_back(
          fmt::format("took line {} for a title: '{}'", lines.line(), excerpt(line)));
      continue;
    }
    // A spreadsheet puts a whole row in quotes if it was typed into one cell.
    if (line.starts_with('"') && line.find('"', 1) == line.size() - 1) {
      line = line.substr(1, line.size() - 2);
    }
    const std::string_view separator = separator_in_row(line);
    std::size_t indent = 0;
    if (!read_digit_row(line, separator.size() + 1, row)) {
      const char mark = separator.empty() ? ' ' : separator[0];
      std::vector<std::string_view>& cells = splitter.split(line, mark);
      if (mark == ' ') std::erase(cells, "");
      indent = read_cells(cells, rows.height() + 1, lines, row);
    }
    if (rows.height() == 0) {
      first_separator = separator;
      first_indent = indent;
    }
    if (indent != first_indent)
      lines.fail("the rows start in different columns; fill empty cells with 0");
    if (const auto problem = rows.add(row, lines.line())) lines.fail(*problem);
  }
  Reading reading = std::move(rows).finish(Format::matrix);
  reading.document.separator = first_separator;
  reading.document.warnings = std::move(warnings);
  return reading;
}

void write_text_matrix(std::ostream& out, const Document& document) {
  write_rows(out, document, document.separator);
}

void write_csv(std::ostream& out, const Document& document) { write_rows(out, document, ","); }

void write_tsv(std::ostream& out, const Document& document) { write_rows(out, document, "\t"); }

}  // namespace gladder::life
