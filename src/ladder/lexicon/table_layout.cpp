// Word lists in columns. The first lines decide the layout: a separator is right if it cuts most of
// them into fields with a number among them, or if it cuts out known headings, labels or ids.

#include "lexicon/table_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "language/letters.h"
#include "lexicon/fields.h"
#include "lexicon/frequency_column.h"
#include "lexicon/headings.h"
#include "lexicon/table_cut.h"

namespace gladder::ladder {
namespace {

constexpr std::array kSeparators = {'\t', ';', '|', ',', ' '};

bool is_letters_only(std::string_view cell) { return !has_digit(cell) && is_word(cell); }

bool looks_like_id(std::string_view cell) {
  return !cell.empty() && cell.back() >= '0' && cell.back() <= '9' && !looks_numeric(cell);
}

/// Whether rows without numbers are still one entry each, as "cold adj" and "BC01 ACGT" are.
bool is_annotated(TableRows rows) {
  if (rows.size() < 2) return false;
  return most_cells(rows, 1, is_part_of_speech) ||
         (most_cells(rows, 0, looks_like_id) && most_cells(rows, 1, is_letters_only));
}

bool is_headed_word(std::string_view title) { return is_one_of(title, {"word", "words"}); }

std::size_t choose_word_column(const Fields& header, TableRows body, const Fields& typical) {
  for (const auto names : {is_headed_word, names_words, names_tags}) {
    const std::size_t column = find_column(header, names);
    if (column != kNoColumn && !most_cells(body, column, is_part_of_speech)) return column;
  }
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < typical.size(); ++column) {
    if (column >= header.size() || !names_ids(header[column])) columns.push_back(column);
  }
  const auto text = std::ranges::find_if(columns, [&](std::size_t column) {
    return !typical[column].empty() && !looks_numeric(typical[column]);
  });
  if (text == columns.end()) return columns.empty() ? 0 : columns.front();
  if (!most_cells(body, *text, has_digit)) return *text;
  const auto letters = std::ranges::find_if(columns, [&](std::size_t column) {
    return most_cells(body, column, is_letters_only) &&
           !most_cells(body, column, is_part_of_speech);
  });
  return letters != columns.end() ? *letters : *text;
}

/// Unless a heading says otherwise, the frequency is the number after the word, or else before.
void choose_frequency_column(const Cut& cut, TableLayout& layout) {
  const TableRows body = cut.body();
  const Fields& typical = cut.typical;
  std::size_t& column = layout.frequency_column;
  column = find_column(layout.header, names_frequencies);
  if (column != kNoColumn) return;
  column = find_column(typical, looks_numeric, layout.word_column + 1);
  if (column == kNoColumn && layout.word_column > 0) column = layout.word_column - 1;
  const std::string_view title = cut.title(column);
  // The index of a data frame has no heading, and starts at 0.
  const bool is_index =
      column == 0 && (layout.header.empty() ? is_numbered(body, 0) : title.empty());
  if (column >= typical.size() || !looks_numeric(typical[column]) || names_ids(title) || is_index) {
    column = kNoColumn;
  }
  layout.holds_ranks = is_one_of(title, {"rank"}) || (column == 0 && is_numbered(body, 1));
}

TableLayout with_words_in(std::size_t column, const Cut& cut) {
  TableLayout layout = cut.layout;
  layout.word_column = column;
  choose_frequency_column(cut, layout);
  layout.width = std::max(cut.typical.size(), column + 1);
  layout.has_bare_words = std::ranges::find(cut.body(), 1U, &Fields::size) != cut.body().end();
  return layout;
}

/// Unlike labels, words are letters and mostly differ.
bool could_be_words(TableRows body, std::size_t column) {
  std::set<std::string_view> distinct;
  for (const Fields& row : body) {
    if (column < row.size()) distinct.insert(row[column]);
  }
  return 3 * distinct.size() > 2 * body.size() && most_cells(body, column, is_letters_only) &&
         !most_cells(body, column, is_part_of_speech);
}

/// Whether another column has as good a claim to be the words.
bool has_rival(const Cut& cut) {
  const TableLayout& layout = cut.layout;
  const std::size_t chosen = layout.word_column;
  const std::string_view title = cut.title(chosen);
  const auto has_claim = [&](std::size_t column) {
    const std::string_view other = cut.title(column);
    // Blanks also cut phrases, and what follows a word and its frequency is a remark.
    if (layout.header.empty()) {
      return layout.separator != ' ' &&
             (layout.frequency_column < chosen || column < layout.frequency_column);
    }
    if (is_headed_word(title)) return other == title;
    if (names_words(title) || names_tags(title)) return names_words(other);
    return !names_ids(other) && !names_remarks(other);
  };
  const auto differs = [&](std::size_t column) {
    const auto is_same = [&](const Fields& row) {
      return std::max(column, chosen) < row.size() &&
             is_one_of(row[column], {respell(row[chosen], {})});
    };
    return 10 * std::ranges::count_if(cut.body(), is_same) < 9 * std::ssize(cut.body());
  };
  for (std::size_t column = 0; column < cut.typical.size(); ++column) {
    if (has_claim(column) && could_be_words(cut.body(), column) && differs(column)) return true;
  }
  return false;
}

/// The numbers of the columns, with their headings or first cells.
std::string show_columns(const Cut& cut) {
  constexpr std::size_t kMostShown = 8;
  const Fields& row = cut.layout.header.empty() ? cut.rows.front() : cut.layout.header;
  std::string text;
  for (std::size_t column = 0; column < std::min(row.size(), kMostShown); ++column) {
    text += fmt::format("{}{} '{}'", column > 0 ? ", " : "", cut.layout.margin + column + 1,
                        excerpt(row[column]));
  }
  return row.size() > kMostShown ? text + ", ..." : text;
}

[[noreturn]] void refuse_columns(LineReader lines, const Cut& cut, std::string_view problem,
                                 std::string_view remedy) {
  for (std::size_t row = 0; row < std::max<std::size_t>(cut.layout.heading_lines, 1); ++row) {
    std::ignore = next_row(lines);
  }
  fail_at(lines.budget().name(), lines.line(),
          fmt::format("{} (the columns are {}); {}", problem, show_columns(cut), remedy),
          Remedy::column);
}

/// The column that `choice` means, if this cut has it. A heading also shows where the header is.
std::size_t find_chosen(Cut& cut, const ColumnChoice& choice) {
  if (const std::size_t number = choice.column_in({}); number != kNoColumn) {
    const Fields& first = cut.rows.front();
    const auto is_title = [](std::string_view cell) {
      return is_known_heading(cell) || names_a_language(cell);
    };
    if (cut.layout.header.empty() && first.size() > 1 && std::ranges::all_of(first, is_title)) {
      cut.layout.header = first;
      cut.layout.heading_lines = 1;
    }
    const std::size_t column = number - cut.layout.margin;
    return column < std::max(cut.typical.size(), cut.layout.header.size()) ? column : kNoColumn;
  }
  for (std::size_t at = 0; at < std::min(cut.rows.size(), kMaxTitleLines); ++at) {
    const bool is_header = at + 1 == cut.layout.heading_lines;
    const Fields row = is_header ? cut.layout.header : cut.rows[at];
    const std::size_t column =
        choice.column_in(std::vector<std::string_view>(row.begin(), row.end()));
    // The heading may be a word too. Unless commas or the like set it apart, it must head the file.
    const bool is_set_apart = row.size() > 1 && cut.layout.separator != ' ';
    const bool heads_file = at == 0 && choice.use == ColumnChoice::Use::always &&
                            (row.size() == 1) == (cut.typical.size() == 1);
    if (column == kNoColumn || !(is_header || is_set_apart || heads_file)) continue;
    cut.layout.header = row;
    cut.layout.heading_lines = at + 1;
    return column;
  }
  return kNoColumn;
}

/// Those that give several columns come first, since any at all gives one.
std::vector<Cut> cuts_of(Sample sample) {
  std::vector<Cut> cuts;
  cuts.reserve(kSeparators.size());
  for (const char separator : kSeparators) cuts.push_back(cut_sample(sample, separator));
  std::ranges::stable_partition(cuts, [](const Cut& cut) { return cut.typical.size() > 1; });
  return cuts;
}

std::optional<TableLayout> chosen_layout(Sample sample, const ColumnChoice& choice) {
  std::optional<TableLayout> best;
  std::ptrdiff_t most_words = -1;
  for (Cut& cut : cuts_of(sample)) {
    const std::size_t column = find_chosen(cut, choice);
    if (column == kNoColumn) continue;
    const auto words = std::ranges::count_if(
        cut.body(), [&](const Fields& row) { return column < row.size() && is_word(row[column]); });
    // Blanks occur within cells too, so they are the last resort.
    if (words <= most_words || (most_words > 0 && cut.layout.separator == ' ')) continue;
    most_words = words;
    best = with_words_in(column, cut);
    best->is_chosen = true;
  }
  return best;
}

[[noreturn]] void refuse_choice(const LineReader& lines, const Cut& cut,
                                const ColumnChoice& choice) {
  refuse_columns(lines, cut, fmt::format("there is no column '{}'", excerpt(choice.column)),
                 "choose one by its heading or number");
}

TableLayout settle_doubt(const LineReader& lines, Sample sample, const Cut& cut,
                         const ColumnChoice& choice) {
  if (choice.column.empty()) {
    refuse_columns(lines, cut, "more than one column could be the words",
                   "choose 'all', or one by its heading or number");
  }
  if (const std::optional<TableLayout> chosen = chosen_layout(sample, choice)) return *chosen;
  if (!choice.is_all()) refuse_choice(lines, cut, choice);
  TableLayout layout = cut.layout;
  layout.is_all_words = true;
  return layout;
}

}  // namespace

std::size_t ColumnChoice::column_in(std::span<const std::string_view> headings) const {
  if (const auto number = spelled_number<std::size_t>(column).value_or(0); number > 0)
    return number - 1;
  auto found = std::ranges::find(headings, column);
  if (found == headings.end()) {
    const std::string wanted = respell(column, {});
    found = std::ranges::find_if(headings,
                                 [&](std::string_view cell) { return is_one_of(cell, {wanted}); });
  }
  return found == headings.end() ? kNoColumn : found - headings.begin();
}

std::optional<TableLayout> find_layout(const LineReader& lines, const ColumnChoice& choice) {
  const std::vector<std::string_view> sample = sample_rows(lines);
  if (sample.empty()) return std::nullopt;
  if (choice.use != ColumnChoice::Use::in_doubt) {
    if (std::optional<TableLayout> chosen = chosen_layout(sample, choice)) return chosen;
    if (choice.use == ColumnChoice::Use::always)
      refuse_choice(lines, cuts_of(sample).front(), choice);
  }

  // The separator that finds the most words wins: in "line 9,120" the comma finds none.
  std::optional<Cut> best;
  std::ptrdiff_t most_words = 0;
  for (const char separator : kSeparators) {
    Cut cut = cut_sample(sample, separator);
    const bool is_proved = cut.has_known_header || cut.data_rows * 2 >= cut.body().size();
    if (!is_proved && !is_annotated(cut.body())) continue;
    const std::size_t column = choose_word_column(cut.layout.header, cut.body(), cut.typical);
    const auto words = std::ranges::count_if(cut.rows, [&](const Fields& row) {
      return row.size() >= 2 && column < row.size() && is_word(row[column]);
    });
    // A tie goes to the earlier one. Blanks occur in phrases too, so they must win clearly.
    const auto lead = separator == ' ' ? std::ssize(sample) / 4 : 0;
    if (best && words <= most_words + lead) continue;
    cut.layout = with_words_in(column, cut);
    cut.layout.is_only_labelled = !is_proved && separator == ' ' && cut.typical.size() > 2;
    best = std::move(cut);
    most_words = words;
  }
  if (!best) return std::nullopt;
  const bool is_clear = best->layout.is_only_labelled || !has_rival(*best);
  return is_clear ? best->layout : settle_doubt(lines, sample, *best, choice);
}

std::optional<TableLayout> find_layout_of_bare_columns(const LineReader& lines,
                                                       const ColumnChoice& choice) {
  constexpr std::size_t kFewestRows = 3;
  constexpr std::size_t kMostColumns = 4;
  const std::vector<std::string_view> sample = sample_rows(lines);
  if (sample.size() < kFewestRows) return std::nullopt;
  const std::size_t mark = sample.front().find_first_of("\t;|,", 1);
  // A list from a program has a comma after each line too.
  if (mark == std::string_view::npos || sample.front().ends_with(sample.front()[mark])) {
    return std::nullopt;
  }
  const Cut cut = cut_sample(sample, sample.front()[mark]);
  const std::size_t width = cut.typical.size();
  if (width < 2 || width > kMostColumns) return std::nullopt;
  Fields cells;
  for (const Fields& row : cut.rows) {
    if (row.size() != width) return std::nullopt;
    cells.insert(cells.end(), row.begin(), row.end());
  }
  // Words of one length, or in order across the lines, are one list that has been wrapped.
  const auto length = [](const std::string& cell) { return code_points_of(cell).size(); };
  const bool is_one_list =
      std::ranges::is_sorted(cells) ||
      std::ranges::count(cells, length(cells.front()), length) == std::ssize(cells);
  return is_one_list ? std::nullopt : std::optional(settle_doubt(lines, sample, cut, choice));
}

}  // namespace gladder::ladder
