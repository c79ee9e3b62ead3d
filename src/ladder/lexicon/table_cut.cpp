#include "lexicon/table_cut.h"

#include "lexicon/fields.h"
#include "lexicon/frequency_column.h"
#include "lexicon/headings.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kMinRankedRows = 3;  // Fewer could run 1, 2 by chance.

bool is_data_row(const Fields& row) {
  return row.size() >= 2 && std::ranges::any_of(row, looks_numeric);
}

/// Finds the header among the first rows. Returns true if its headings prove the text a table.
bool find_header(TableRows rows, std::size_t data_rows, std::size_t width, TableLayout& layout) {
  const bool blanks = layout.separator == ' ';
  bool above_data = true;
  for (std::size_t i = 0; i < std::min(rows.size() - 1, kMaxTitleLines); ++i) {
    const Fields& row = rows[i];
    if (is_data_row(row)) {
      if (row.size() == width && !blanks) break;
      above_data = false;
      continue;
    }
    if (std::ssize(row) - std::ranges::count(row, "") < 2 &&
        (row.size() < 2 || row.size() != width))
      continue;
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

/// pandas heads its index with nothing, and R, or a printed frame, leaves even the cell out.
bool find_index_header(Cut& cut) {
  Fields& header = cut.layout.header;
  const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
  const Fields& first = cut.rows.front();
  if (header.empty() && first.size() >= 2 && first.size() == cut.typical.size() &&
      first.front().empty() && most_cells(cut.rows, 0, is_filled)) {
    header = first;
    cut.layout.heading_lines = 1;
    return true;
  }
  if (!header.empty() && header.size() + 1 == cut.typical.size() && is_filled(header.front()) &&
      !is_one_of(header.front(), {"rank"}) && !names_ids(header.front()) &&
      (is_numbered(cut.body(), 0) || is_numbered(cut.body(), 1))) {
    header.insert(header.begin(), "");
  }
  return false;
}

}  // namespace

bool is_numbered(TableRows rows, double first) {
  double rank = first - 1;
  return rows.size() >= kMinRankedRows && std::ranges::all_of(rows, [&](const Fields& row) {
           return !row.empty() && number_in(row[0]) == ++rank;
         });
}

Cut cut_sample(Sample sample, char separator) {
  Cut cut;
  cut.layout.separator = separator;
  CsvRow splitter;
  std::vector<std::size_t> indents;
  for (const std::string_view line : sample) {
    auto& cells = split_cells(splitter, line, separator);
    std::ranges::transform(cells, cells.begin(), without_well_number);
    cut.rows.emplace_back(cells.begin(), cells.end());
    indents.push_back(std::ranges::find_if_not(cells, &std::string_view::empty) - cells.begin());
  }
  std::vector<std::size_t> sorted = indents;
  std::ranges::sort(sorted);
  cut.layout.margin = sorted[(sorted.size() - 1) / 2];
  for (std::size_t at = 0; Fields & row : cut.rows) {
    const auto margin = static_cast<std::ptrdiff_t>(std::min(indents[at++], cut.layout.margin));
    row.erase(row.begin(), row.begin() + margin);
  }

  // The typical row is the middle one by width, so that titles and phrases do not set the layout.
  std::vector<Fields> data;
  std::ranges::copy_if(cut.rows, std::back_inserter(data), is_data_row);
  cut.data_rows = data.size();
  if (data.empty()) data = cut.rows;
  std::ranges::stable_sort(data, {}, &Fields::size);
  cut.typical = data[(data.size() - 1) / 2];
  cut.has_known_header = find_header(cut.rows, cut.data_rows, cut.typical.size(), cut.layout);
  cut.has_known_header |= find_index_header(cut);
  return cut;
}

}  // namespace gladder::ladder
