#include <algorithm>
#include <span>

#include "lexicon/fields.h"
#include "lexicon/frequency_column.h"
#include "lexicon/list_formats.h"

namespace gladder::ladder {
namespace {

/// Whether blanks have cut one entry in two, as in "ice cream 12" or "12 ice cream", or as in
/// "ice cream" where frequencies are optional.
bool is_phrase(std::span<const std::string_view> row, const TableLayout& layout) {
  const std::size_t next = layout.word_column + 1;
  if (layout.separator != ' ' || layout.is_chosen) return false;
  if (next >= row.size() || looks_numeric(row[next]) || is_dash(row[next])) return false;
  return row.size() > layout.width ||
         (layout.has_bare_words && next == layout.frequency_column && !means_unknown(row[next]));
}

/// Takes off the margin, and what a line that is indented by itself has more.
std::span<const std::string_view> without_margin(std::span<const std::string_view> row,
                                                 const TableLayout& layout) {
  for (std::size_t taken = 0; !row.empty() && row[0].empty(); ++taken) {
    if (taken >= layout.margin && row.size() <= std::max(layout.width, layout.header.size())) break;
    row = row.subspan(1);
  }
  return row;
}

/// Passes the further lines of a quoted remark that the last row has begun, if its quote closes.
void pass_quoted_lines(LineReader& lines, char separator) {
  constexpr int kMostLines = 100;
  LineReader ahead = lines;
  for (int count = 0; count < kMostLines; ++count) {
    const std::optional<std::string_view> line = ahead.next();
    if (!line) return;
    if (std::ranges::count(*line, '"') % 2 == 0) continue;
    const std::string_view rest = trim(line->substr(line->rfind('"') + 1));
    if (rest.empty() || rest.front() == separator) lines = ahead;
    return;
  }
}

/// The quick way through rows that are just a word and a number. Stops before any other.
void read_plain_rows(LineReader& lines, const TableLayout& layout, FrequencyColumn& frequencies) {
  const bool is_pair = layout.width == 2 && layout.margin == 0 && !layout.is_all_words;
  if (!is_pair || std::max(layout.word_column, layout.frequency_column) != 1) return;
  while (true) {
    const std::string_view line = lines.peek();
    const std::string_view row = layout.separator == ' ' ? trim(line) : line;
    // From the end, as the number is mostly there, and short.
    const std::size_t mark = row.rfind(layout.separator);
    if (mark == row.npos) return;
    const std::string_view first = row.substr(0, mark);
    const std::string_view second = row.substr(mark + 1);
    const bool is_added = layout.word_column == 0 ? frequencies.add_if_plain(first, second)
                                                  : frequencies.add_if_plain(second, first);
    if (!is_added) return;
    lines.pass(line);
  }
}

}  // namespace

void read_table(LineReader lines, const TableLayout& layout, EntryCollector& entries) {
  CsvRow splitter;
  FrequencyColumn frequencies(entries, layout.holds_ranks);
  for (std::size_t index = 0;; ++index) {
    if (index >= layout.heading_lines) read_plain_rows(lines, layout, frequencies);
    const std::optional<std::string_view> line = next_row(lines);
    if (!line) break;
    const auto row = without_margin(split_cells(splitter, *line, layout.separator), layout);
    if (row.empty()) continue;
    if (index < layout.heading_lines || std::ranges::equal(row, layout.header)) {
      entries.skip(Skipped::Reason::header, trim(*line));
    } else if (layout.is_all_words) {
      for (const std::string_view word : row) {
        if (!looks_numeric(word)) entries.add(word);
      }
    } else if (row.size() == 1 && !layout.is_chosen) {
      if (layout.word_column == 0 || !looks_numeric(row[0])) frequencies.add(row[0], "", 0);
    } else if (is_phrase(row, layout)) {
      frequencies.add(*line, looks_numeric(row.back()) ? row.back() : "", lines.line());
    } else {
      frequencies.add(cell_of(row, layout.word_column), cell_of(row, layout.frequency_column),
                      lines.line());
    }
    // A word that starts with a quote is more often a stray token.
    const bool has_open_remark = row.size() > layout.word_column + 1 && row.back().starts_with('"');
    if (has_open_remark && layout.separator != ' ') pass_quoted_lines(lines, layout.separator);
  }
  frequencies.finish();
}

}  // namespace gladder::ladder
