#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "csv_row.h"
#include "text_input.h"

namespace gladder::ladder {

/// `text` without the Markdown fence that it was pasted in, if any. Its lines keep their numbers.
[[nodiscard]] std::string_view without_fence(std::string_view text);

/// `line` without blanks at its ends or a comment, so empty if it holds nothing else.
[[nodiscard]] std::string_view without_comment(std::string_view line);

/// The next line that is neither blank nor a comment nor an empty row of a spreadsheet.
[[nodiscard]] std::optional<std::string_view> next_content(LineReader& lines);

/// The same with the tabs that it starts with, since they stand for empty cells.
[[nodiscard]] std::optional<std::string_view> next_row(LineReader& lines);

/// The starts of the next rows: enough to tell a format by.
[[nodiscard]] std::vector<std::string_view> sample_rows(LineReader lines);

/// Lists pasted from code have single quotes, and those from web pages have odd blanks.
[[nodiscard]] std::string_view unquoted(std::string_view field);

[[nodiscard]] bool has_digit(std::string_view text);

[[nodiscard]] bool is_dash(std::string_view text);

/// Whether `text` is one or more of A, C, G, T and N, in either case.
[[nodiscard]] bool is_dna(std::string_view text);

/// The same, unless it could well be a word such as "cat" or "tact".
[[nodiscard]] bool looks_like_dna(std::string_view text);

/// The first tab, semicolon or comma in `line`, or else a comma.
[[nodiscard]] char separator_in(std::string_view line);

/// Cell Ranger writes the number of its well after each barcode: "AAACCTGAGAAACCAT-1".
[[nodiscard]] std::string_view without_well_number(std::string_view entry);

/// The fields of `line`, trimmed and unquoted, without the empty ones at either end. A blank as
/// `separator` stands for any run of blanks. They are valid until `row` is used again.
[[nodiscard]] std::vector<std::string_view>& split_fields(CsvRow& row, std::string_view line,
                                                          char separator);
/// The same with the empty ones at the start, so that each keeps its column.
[[nodiscard]] std::vector<std::string_view>& split_cells(CsvRow& row, std::string_view line,
                                                         char separator);

}  // namespace gladder::ladder
