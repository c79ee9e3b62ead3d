// Word lists with a frequency column. The first lines decide the layout: a separator is right if it
// cuts most of them into fields with a number among them, or if it cuts out a known heading.

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "lexicon/fields.h"
#include "lexicon/frequency_column.h"
#include "lexicon/list_formats.h"
#include "lexicon/spelling.h"

namespace gladder::ladder {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::size_t kSampleLines = 200;
constexpr std::size_t kMaxTitleLines = 8;
constexpr std::size_t kNoColumn = SIZE_MAX;

struct Layout {
  char separator = 0;
  std::size_t heading_lines = 0;  // Titles and the header.
  Fields header;
  std::size_t width = 0;  // Of a typical row.
  std::size_t word_column = 0;
  std::size_t frequency_column = kNoColumn;
};

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, respell(text, {})) != choices.end();
}

bool means_unknown(std::string_view cell) {
  return is_one_of(cell, {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"});
}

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

/// Chooses the columns from a row of data: the first text, and the number after it or else before.
void choose_columns(const Fields& row, Layout& layout) {
  const auto is_text = [](std::string_view cell) { return !looks_numeric(cell); };
  layout.word_column = find_column(layout.header, names_words);
  if (layout.word_column == kNoColumn) layout.word_column = find_column(row, is_text);
  if (layout.word_column == kNoColumn) layout.word_column = 0;

  std::size_t& column = layout.frequency_column;
  column = find_column(layout.header, names_frequencies);
  if (column != kNoColumn) return;
  column = find_column(row, looks_numeric, layout.word_column + 1);
  if (column == kNoColumn && layout.word_column > 0) column = layout.word_column - 1;
  if (column < layout.header.size() && is_one_of(layout.header[column], {"rank", "id", "index"})) {
    column = kNoColumn;
  }
}

std::optional<Layout> try_separator(const Fields& sample, char separator) {
  std::vector<Fields> rows(sample.size());
  for (std::size_t i = 0; i < rows.size(); ++i) split_fields(sample[i], separator, rows[i]);

  // The typical row is the middle one by width, so that titles and phrases do not set the layout.
  std::vector<Fields> data;
  std::ranges::copy_if(rows, std::back_inserter(data), is_data_row);
  std::ranges::stable_sort(data, {}, &Fields::size);
  const Fields typical = data.empty() ? Fields() : data[(data.size() - 1) / 2];

  Layout layout;
  layout.separator = separator;
  bool has_known_header = false;
  for (std::size_t i = 0; i < std::min(rows.size() - 1, kMaxTitleLines); ++i) {
    const Fields& row = rows[i];
    if (is_data_row(row) && row.size() == typical.size() && separator != ' ') break;
    if (row.size() < 2 || is_data_row(row) || has_known_header) continue;
    has_known_header = std::ranges::any_of(row, names_words) &&
                       (separator != ' ' || std::ranges::any_of(row, names_frequencies));
    const bool above_data = std::none_of(rows.begin(), rows.begin() + i, is_data_row);
    if (!has_known_header && (!above_data || means_unknown(row[1]))) continue;
    layout.header = row;
    layout.heading_lines = i + 1;
  }
  const std::size_t body = rows.size() - layout.heading_lines;
  if (!has_known_header && data.size() * 2 < body) return std::nullopt;
  choose_columns(typical, layout);
  layout.width = std::max(typical.size(), layout.word_column + 1);
  return layout;
}

/// Whether blanks have cut one entry in two, as in "ice cream 12" or "12 ice cream".
bool is_phrase(const Fields& row, const Layout& layout) {
  return row.size() > layout.width && !looks_numeric(row[layout.word_column + 1]);
}

/// Calls `visit(lines, word, frequency)` for each row, and `heading(line)` for each other line.
template <class Visit, class Heading>
void for_each_row(LineReader lines, const Layout& layout, Visit visit, Heading heading) {
  Fields row;
  const auto cell = [&](std::size_t column) { return column < row.size() ? row[column] : ""; };
  for (std::size_t index = 0; const auto line = next_content(lines); ++index) {
    split_fields(*line, layout.separator, row);
    if (index < layout.heading_lines || row == layout.header) {
      heading(*line);
    } else if (row.size() == 1) {
      if (!looks_numeric(row[0]) || layout.word_column == 0) visit(lines, row[0], "");
    } else if (layout.separator == ' ' && is_phrase(row, layout)) {
      visit(lines, *line, "");
    } else {
      visit(lines, cell(layout.word_column), cell(layout.frequency_column));
    }
  }
}

void read_table(const LineReader& lines, const Layout& layout, EntryCollector& entries) {
  FrequencyColumn frequencies;
  for_each_row(
      lines, layout,
      [&](const LineReader&, std::string_view, std::string_view cell) {
        frequencies.observe(cell);
      },
      [](std::string_view) {});
  for_each_row(
      lines, layout,
      [&](const LineReader& place, std::string_view word, std::string_view cell) {
        const std::optional<double> frequency = frequencies.value(cell);
        if (frequency ? *frequency < 0 : !means_unknown(cell)) {
          place.fail(fmt::format("the frequency of '{}' is '{}'; give a number from 0 up, or none",
                                 excerpt(word), excerpt(cell)));
        }
        entries.add(word, frequency.value_or(0));
      },
      [&](std::string_view line) { entries.skip(Skipped::Reason::kHeader, line); });
}

}  // namespace

bool names_words(std::string_view title) {
  return is_one_of(title, {"word", "words", "term", "token", "lemma", "form", "sequence", "seq",
                           "barcode", "kmer", "wort", "mot", "palabra"});
}

bool names_frequencies(std::string_view title) {
  const std::string name = respell(title, {.fold_accents = true});
  return name.starts_with("freq") || is_one_of(name, {"count", "counts", "n", "occurrences"});
}

bool read_columns(std::string_view text, std::string_view name, EntryCollector& entries) {
  LineReader lines(text, name);
  Fields sample;
  while (sample.size() < kSampleLines) {
    const std::optional<std::string_view> line = next_content(lines);
    if (!line) break;
    sample.push_back(*line);
  }
  if (sample.empty()) return false;

  // In "line 9,120" the comma cuts out a number too, but leaves no word beside it.
  const auto words_found = [&](const Layout& layout) {
    Fields row;
    return std::ranges::count_if(sample, [&](std::string_view line) {
      split_fields(line, layout.separator, row);
      return row.size() >= 2 && layout.word_column < row.size() && is_word(row[layout.word_column]);
    });
  };
  std::optional<Layout> best;
  for (const char separator : kSeparators) {
    std::optional<Layout> layout = try_separator(sample, separator);
    const auto margin = separator == ' ' ? static_cast<std::ptrdiff_t>(sample.size() / 4) : 0;
    if (layout && (!best || words_found(*layout) > words_found(*best) + margin)) best = layout;
  }
  if (best) read_table(LineReader(text, name), *best, entries);
  return best.has_value();
}

}  // namespace gladder::ladder
