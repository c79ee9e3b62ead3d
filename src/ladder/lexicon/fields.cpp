#include "lexicon/fields.h"

#include <algorithm>

#include "language/letters.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr std::string_view kBases = "ACGTNacgtn";
constexpr std::size_t kShortestBarcode = 6;

}  // namespace

std::string_view unquoted(std::string_view field) {
  field = trim_spaces(field);
  const bool quoted = field.size() >= 2 && field.front() == field.back() &&
                      (field.front() == '"' || field.front() == '\'');
  return quoted ? trim_spaces(field.substr(1, field.size() - 2)) : field;
}

std::string_view without_fence(std::string_view text) {
  if (!text.starts_with("```")) return text;
  text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  return text.substr(0, text.rfind("```"));
}

std::string_view without_comment(std::string_view line) {
  line = trim_spaces(line);
  if (line.starts_with('#') || line.starts_with("//") || line.starts_with("; ")) return {};
  if (line.starts_with(";;; ")) return {};  // CMUdict's.
  return trim_spaces(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
}

std::optional<std::string_view> next_content(LineReader& lines) {
  const std::optional<std::string_view> row = next_row(lines);
  return row ? std::optional(trim_spaces(*row)) : std::nullopt;
}

std::optional<std::string_view> next_row(LineReader& lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view content = without_comment(*line);
    if (content.find_first_not_of("\t;|, \"-") == std::string_view::npos) continue;
    return std::string_view(line->begin(), content.end());
  }
  return std::nullopt;
}

std::vector<std::string_view> sample_rows(LineReader lines) {
  constexpr std::size_t kSampleLines = 200;
  constexpr std::size_t kSampleOfALine = 1 << 16;
  std::vector<std::string_view> sample;
  while (sample.size() < kSampleLines) {
    const std::optional<std::string_view> line = next_row(lines);
    if (!line) break;
    std::size_t length = std::min(line->size(), kSampleOfALine);
    while (length < line->size() && is_continuation_byte((*line)[length])) ++length;
    sample.push_back(line->substr(0, length));
  }
  return sample;
}

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != text.npos; }

bool is_dash(std::string_view text) { return text == "-" || text == "–" || text == "—"; }

bool is_dna(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kBases) == text.npos;
}

bool looks_like_dna(std::string_view text) {
  constexpr std::size_t kShortestInCapitals = 3;
  const bool is_in_capitals = text.find_first_of("acgtn") == text.npos;
  return text.size() >= (is_in_capitals ? kShortestInCapitals : kShortestBarcode) && is_dna(text);
}

char separator_in(std::string_view line) {
  const std::size_t mark = line.find_first_of("\t;,");
  return mark != line.npos ? line[mark] : ',';
}

std::string_view without_well_number(std::string_view entry) {
  const std::size_t end = entry.find_first_not_of(kBases);
  const bool has_number = end >= kShortestBarcode && end < entry.size() - 1 && entry[end] == '-' &&
                          entry.find_first_not_of("0123456789", end + 1) == entry.npos;
  return has_number ? entry.substr(0, end) : entry;
}

std::vector<std::string_view>& split_cells(CsvRow& row, std::string_view line, char separator) {
  std::vector<std::string_view>& cells = row.split(line, separator);
  std::ranges::transform(cells, cells.begin(), unquoted);
  if (separator == ' ') std::erase(cells, "");
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::vector<std::string_view>& split_fields(CsvRow& row, std::string_view line, char separator) {
  std::vector<std::string_view>& fields = split_cells(row, line, separator);
  fields.erase(fields.begin(), std::ranges::find_if_not(fields, &std::string_view::empty));
  return fields;
}

}  // namespace gladder::ladder
