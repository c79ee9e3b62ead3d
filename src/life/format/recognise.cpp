// Formats are told apart by content alone. What fits none of them is refused, never read as cells.

#include <fmt/format.h>

#include "format/reading.h"
#include "gladder/error.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

bool has_only(std::string_view line, std::string_view allowed) {
  return line.find_first_not_of(allowed) == std::string_view::npos;
}

bool has_any(std::string_view line, std::string_view wanted) {
  return line.find_first_of(wanted) != std::string_view::npos;
}

bool is_rle_body(std::string_view line) {
  if (has_any(line, "!")) line = line.substr(0, line.find('!') + 1);
  if (has_only(line, "bo$!0123456789 \t")) return has_any(line, "bo$");
  return has_any(line, "$!") && has_only(line, ".ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy$!0123456789");
}

bool is_picture_row(std::string_view line) {
  return has_only(line, ".O*") || (has_any(line, ".") && has_only(line, ".O*oXx"));
}

bool is_pbm(std::string_view bytes) {
  return (bytes.starts_with("P1") || bytes.starts_with("P4")) &&
         has_any(bytes.substr(2, 1), " \t\r\n#");
}

/// Web pages and word processors leave these in what is copied from them.
void replace_odd_blanks(std::string& text) {
  for (const std::string_view blank : {"\u00A0", "\u200B", "\u202F", "\uFEFF"}) {
    for (auto at = text.find(blank); at != text.npos; at = text.find(blank, at)) {
      text.replace(at, blank.size(), blank.size(), ' ');
    }
  }
}

/// Blanks out the lines of backticks around a pattern that was pasted from a chat or a README.
void remove_code_fences(std::string& text) {
  const std::size_t opening = text.find_first_not_of(" \t\r\n");
  if (opening == text.npos || text.compare(opening, 3, "```") != 0) return;
  for (const std::size_t fence : {opening, text.rfind("```")}) {
    for (std::size_t at = fence; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
      text[at] = ' ';
    }
  }
}

Reading read_text_format(std::string_view text, ReadBudget& budget) {
  const std::string& name = budget.name();
  constexpr int kMostTitleLines = 8;
  constexpr std::size_t kEnoughOfALine = 4096;
  const LineReader start(text, budget);
  int titles = 0;
  bool has_bang_comment = false;
  std::string_view first;
  std::size_t first_line = 0;
  for (LineReader lines = start; const auto whole = lines.next_of_any_length();) {
    const std::string_view line = trim(*whole).substr(0, kEnoughOfALine);
    if (has_only(line, ",; \t\"")) continue;
    if (first.empty()) {
      first = line;
      first_line = lines.line();
      if (Scanner(line).take("[M2]")) return read_macrocell(start);
      if (line[0] == '[' || line[0] == '{') return read_json_matrix(text, budget);
      if (Scanner(line).take("#MCell")) return read_mcell(start);
      if (is_apgcode(line)) return read_apgcode(start);
      if (line[0] == '<')
        lines.fail("this is a web page, not a pattern; save the raw file instead");
      if (line.starts_with("@RULE")) {
        lines.fail("this is a rule, not a pattern; put it beside a pattern that names it");
      }
    }
    if (Scanner(line).take("#Life 1.0")) return read_life_10x(start);
    if (is_rle_header(line) && !is_posed_matrix(line)) return read_rle(start);
    has_bang_comment |= line[0] == '!';
    if (line[0] == '#' || line[0] == '!') continue;

    if (titles == 0) {
      if (is_picture_row(line) && first.starts_with("#P")) return read_life_10x(start);
      if (is_picture_row(line) || has_bang_comment) return read_plaintext(start);
      if (is_rle_body(line)) return read_rle(start);
      if (is_posed_matrix(text)) return read_posed_matrix(text, budget);
    }
    if (line.starts_with("[["))
      fail_at(name, first_line, "JSON has no comments or titles; delete this line");
    if (is_matrix_row(line)) return read_text_matrix(start);
    if (++titles > kMostTitleLines) break;
  }
  if (first.empty()) throw InputError(fmt::format("{}: the file is empty", name));
  if (has_bang_comment && titles == 0) return read_plaintext(start);
  fail_at(name, first_line,
          fmt::format("'{}' starts no pattern in a known format: RLE, macrocell, .cells, Life 1.05 "
                      "or 1.06, MCell, an apgcode, a 0/1 matrix, PBM or PNG",
                      excerpt(first)));
}

}  // namespace

Reading read_any_format(std::string bytes, ReadBudget& budget) {
  bytes = gunzip_if_needed(std::move(bytes), budget);
  if (bytes.starts_with("\x89PNG")) return read_png(bytes, budget);
  if (is_pbm(bytes)) return read_pbm(bytes, budget);
  std::string text = decode_text(std::move(bytes), budget);
  replace_odd_blanks(text);
  remove_code_fences(text);
  // An editor may have saved a PBM of text in another encoding, or below an empty line.
  const std::string_view content =
      std::string_view(text).substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (content.starts_with("P1") && is_pbm(content)) return read_pbm(content, budget);
  return read_text_format(text, budget);
}

}  // namespace gladder::life
