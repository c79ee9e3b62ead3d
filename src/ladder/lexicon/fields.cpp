#include "lexicon/fields.h"

#include <algorithm>

#include "lexicon/spelling.h"

namespace gladder::ladder {
namespace {

/// Lists pasted from code have single quotes, and those from web pages have odd blanks.
std::string_view unquoted(std::string_view field) {
  field = trim_spaces(field);
  const bool quoted = field.size() >= 2 && field.front() == field.back() &&
                      (field.front() == '"' || field.front() == '\'');
  return quoted ? trim_spaces(field.substr(1, field.size() - 2)) : field;
}

}  // namespace

std::string_view without_fence(std::string_view text) {
  if (!text.starts_with("```")) return text;
  text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  return text.substr(0, text.rfind("```"));
}

std::string_view without_comment(std::string_view line) {
  line = trim_spaces(line);
  if (line.starts_with('#') || line.starts_with("//") || line.starts_with("; ")) return {};
  return trim_spaces(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
}

std::optional<std::string_view> next_content(LineReader& lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view content = without_comment(*line);
    if (content.find_first_not_of("\t;|, \"-") != std::string_view::npos) return content;
  }
  return std::nullopt;
}

std::vector<std::string_view>& split_fields(CsvRow& row, std::string_view line, char separator) {
  std::vector<std::string_view>& fields = row.split(line, separator);
  std::ranges::transform(fields, fields.begin(), unquoted);
  if (separator == ' ') std::erase(fields, "");
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  // Trimming the line has dropped these already if tabs separate them.
  fields.erase(fields.begin(), std::ranges::find_if_not(fields, &std::string_view::empty));
  return fields;
}

}  // namespace gladder::ladder
