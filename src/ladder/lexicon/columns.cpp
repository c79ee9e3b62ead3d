// Word lists in columns. The first lines decide the layout: a separator is right if it cuts most of
// them into fields with a number among them, or if it cuts out known headings, labels or ids.

#include <algorithm>
#include <span>

#include "lexicon/fields.h"
#include "lexicon/frequency_column.h"
#include "lexicon/headings.h"
#include "lexicon/list_formats.h"
#include "lexicon/spelling.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

using Fields = std::vector<std::string>;
using TableRows = std::span<const Fields>;

constexpr std::size_t kSampleLines = 200;
constexpr std::size_t kSampleOfALine = 1 << 16;
constexpr std::size_t kMaxTitleLines = 8;
constexpr std::size_t kNoColumn = SIZE_MAX;
constexpr std::size_t kMinRankedRows = 3;  // Fewer could run 1, 2 by chance.

struct Layout {
  char separator = 0;
  std::size_t heading_lines = 0;  // Titles and the header.
  Fields header;
  std::size_t width = 0;  // Of a typical row.
  std::size_t word_column = 0;
  std::size_t frequency_column = kNoColumn;
  bool holds_ranks = false;        // In place of frequencies.
  bool has_bare_words = false;     // Rows of one cell.
  std::ptrdiff_t words_found = 0;  // In the sample, beside another cell.
};

bool is_data_row(const Fields& row) {
  return row.size() >= 2 && std::ranges::any_of(row, looks_numeric);
}

template <class Test>
std::size_t find_column(const Fields& row, Test test, std::size_t start = 0) {
  for (std::size_t column = start; column < row.size(); ++column) {
    if (test(row[column])) return column;
  }
  return kNoColumn;
}

bool is_letters_only(std::string_view cell) {
  return cell.find_first_of("0123456789") == std::string_view::npos && is_word(cell);
}

bool looks_like_id(std::string_view cell) {
  return !cell.empty() && cell.back() >= '0' && cell.back() <= '9' && !looks_numeric(cell);
}

template <class Test>
bool most_cells(TableRows rows, std::size_t column, Test test) {
  const auto passes = [&](const Fields& row) { return column < row.size() && test(row[column]); };
  return 2 * std::ranges::count_if(rows, passes) > std::ssize(rows);
}

/// Whether rows without numbers are still one entry each, as "cold adj" and "BC01 ACGT" are.
bool is_annotated(TableRows rows) {
  if (rows.size() < 2) return false;
  return most_cells(rows, 1, is_part_of_speech) ||
         (most_cells(rows, 0, looks_like_id) && most_cells(rows, 1, is_letters_only));
}

/// Whether the rows are numbered 1, 2, 3 and so on.
bool is_numbered(TableRows rows) {
  double rank = 0;
  return rows.size() >= kMinRankedRows && std::ranges::all_of(rows, [&](const Fields& row) {
           return !row.empty() && number_in(row[0]) == ++rank;
         });
}

std::size_t choose_word_column(const Fields& header, TableRows body, const Fields& typical) {
  for (const auto names : {names_words, names_tags}) {
    const std::size_t column = find_column(header, names);
    if (column != kNoColumn && !most_cells(body, column, is_part_of_speech)) return column;
  }
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < typical.size(); ++column) {
    if (column >= header.size() || !names_ids(header[column])) columns.push_back(column);
  }
  const auto text = std::ranges::find_if(
      columns, [&](std::size_t column) { return !looks_numeric(typical[column]); });
  if (text == columns.end()) return columns.empty() ? 0 : columns.front();
  if (!most_cells(body, *text, [](std::string_view cell) {
        return cell.find_first_of("0123456789") != std::string_view::npos;
      })) {
    return *text;
  }
  const auto letters = std::ranges::find_if(columns, [&](std::size_t column) {
    return most_cells(body, column, is_letters_only) &&
           !most_cells(body, column, is_part_of_speech);
  });
  return letters != columns.end() ? *letters : *text;
}

/// Unless a heading says otherwise, the frequency is the number after the word, or else before.
void choose_frequency_column(TableRows body, const Fields& typical, Layout& layout) {
  std::size_t& column = layout.frequency_column;
  column = find_column(layout.header, names_frequencies);
  if (column != kNoColumn) return;
  column = find_column(typical, looks_numeric, layout.word_column + 1);
  if (column == kNoColumn && layout.word_column > 0) column = layout.word_column - 1;
  const std::string_view title =
      column < layout.header.size() ? std::string_view(layout.header[column]) : "";
  if (column >= typical.size() || !looks_numeric(typical[column]) || names_ids(title)) {
    column = kNoColumn;
  }
  layout.holds_ranks = is_one_of(title, {"rank"}) || (column == 0 && is_numbered(body));
}

/// Finds the header among the first rows. Returns true if its headings prove the text a table.
bool find_header(TableRows rows, std::size_t data_rows, std::size_t width, Layout& layout) {
  const bool blanks = layout.separator == ' ';
  bool above_data = true;
  for (std::size_t i = 0; i < std::min(rows.size() - 1, kMaxTitleLines); ++i) {
    const Fields& row = rows[i];
    if (is_data_row(row)) {
      if (row.size() == width && !blanks) break;
      above_data = false;
      continue;
    }
    if (row.size() < 2) continue;
    const bool data_follows = data_rows * 2 >= rows.size() - i - 1;
    const auto headings = std::ranges::count_if(row, looks_like_heading);
    // "word" and "form" are words too, so they need numbers below or other headings beside them.
    const bool supported =
        data_follows || ((i == 0 || data_rows > 0) && 2 * (headings - 1) >= std::ssize(row) - 1);
    const bool named = std::ranges::any_of(row, names_words) ||
                       std::ranges::any_of(row, names_tags) || std::ranges::any_of(row, names_ids);
    const bool known =
        named && supported && (!blanks || std::ranges::any_of(row, names_frequencies));
    // In a plain list, single words and then "ice cream" must not pass for titles and a header.
    const bool likely = above_data && data_follows && !means_unknown(row[1]) &&
                        (i == 0 || headings > 0 || (!blanks && data_rows > i));
    if (!known && !likely) continue;
    layout.header = row;
    layout.heading_lines = i + 1;
    if (known) return true;
  }
  return false;
}

std::optional<Layout> try_separator(std::span<const std::string_view> sample, char separator) {
  CsvRow splitter;
  std::vector<Fields> rows;
  for (const std::string_view line : sample) {
    const auto& cells = split_fields(splitter, line, separator);
    rows.emplace_back(cells.begin(), cells.end());
  }

  // The typical row is the middle one by width, so that titles and phrases do not set the layout.
  std::vector<Fields> data;
  std::ranges::copy_if(rows, std::back_inserter(data), is_data_row);
  const std::size_t data_rows = data.size();
  if (data.empty()) data = rows;
  std::ranges::stable_sort(data, {}, &Fields::size);
  const Fields& typical = data[(data.size() - 1) / 2];

  Layout layout;
  layout.separator = separator;
  const bool has_known_header = find_header(rows, data_rows, typical.size(), layout);
  const TableRows body = TableRows(rows).subspan(layout.heading_lines);
  if (!has_known_header && data_rows * 2 < body.size() && !is_annotated(body)) return std::nullopt;
  layout.word_column = choose_word_column(layout.header, body, typical);
  choose_frequency_column(body, typical, layout);
  layout.width = std::max(typical.size(), layout.word_column + 1);
  layout.has_bare_words = std::ranges::find(body, 1U, &Fields::size) != body.end();
  layout.words_found = std::ranges::count_if(rows, [&](const Fields& row) {
    return row.size() >= 2 && layout.word_column < row.size() && is_word(row[layout.word_column]);
  });
  return layout;
}

/// Whether blanks have cut one entry in two, as in "ice cream 12" or "12 ice cream", or as in
/// "ice cream" where frequencies are optional.
bool is_phrase(std::span<const std::string_view> row, const Layout& layout) {
  const std::size_t next = layout.word_column + 1;
  if (next >= row.size() || looks_numeric(row[next])) return false;
  return row.size() > layout.width ||
         (layout.has_bare_words && next == layout.frequency_column && !means_unknown(row[next]));
}

void read_table(std::string_view text, std::string_view name, const Layout& layout,
                EntryCollector& entries) {
  LineReader lines(text, entries.budget());
  CsvRow splitter;
  FrequencyColumn frequencies(entries, name, layout.holds_ranks);
  for (std::size_t index = 0; const auto line = next_content(lines); ++index) {
    const auto& row = split_fields(splitter, *line, layout.separator);
    const auto cell = [&](std::size_t column) { return column < row.size() ? row[column] : ""; };
    if (index < layout.heading_lines || std::ranges::equal(row, layout.header)) {
      entries.skip(Skipped::Reason::header, *line);
    } else if (row.size() == 1) {
      if (layout.word_column == 0 || !looks_numeric(row[0])) entries.add(row[0]);
    } else if (layout.separator == ' ' && is_phrase(row, layout)) {
      entries.add(*line);
    } else {
      frequencies.add(cell(layout.word_column), cell(layout.frequency_column), lines.line());
    }
  }
  frequencies.finish();
}

}  // namespace

bool read_columns(std::string_view text, std::string_view name, EntryCollector& entries) {
  LineReader lines(text, entries.budget());
  std::vector<std::string_view> sample;
  while (sample.size() < kSampleLines) {
    const std::optional<std::string_view> line = next_content(lines);
    if (!line) break;
    std::size_t length = std::min(line->size(), kSampleOfALine);
    while (length < line->size() && is_continuation_byte((*line)[length])) ++length;
    sample.push_back(line->substr(0, length));
  }
  if (sample.empty()) return false;

  // The separator that finds the most words wins: in "line 9,120" the comma finds none.
  std::optional<Layout> best;
  // A tie goes to the earlier one. Blanks occur in phrases too, so they must win clearly.
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    std::optional<Layout> layout = try_separator(sample, separator);
    const auto margin = separator == ' ' ? static_cast<std::ptrdiff_t>(sample.size() / 4) : 0;
    if (layout && (!best || layout->words_found > best->words_found + margin)) best = layout;
  }
  if (best) read_table(text, name, *best, entries);
  return best.has_value();
}

}  // namespace gladder::ladder
