#include "format/rle_lines.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "rule/names.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// Takes "key = 12" and what divides it from the next.
bool take_header_number(Scanner& scanner, std::string_view key) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  if (!scanner.take(key)) return false;
  scanner.take_while(is_blank);
  if (!scanner.take("=")) return false;
  scanner.take_while(is_blank);
  if (scanner.take_while(is_digit).empty()) return false;
  scanner.take_while([&](char c) { return is_blank(c) || c == ','; });
  return true;
}

/// Where "x = 3, y = 3" stands within a line, or npos. A comment may quote a header too, so this is
/// the last one before the cells.
std::size_t find_header_in_line(std::string_view line) {
  std::size_t found = line.npos;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (found != line.npos && (line[at] == '$' || line[at] == '!')) break;
    if (line[at] != 'x' || (at > 0 && line[at - 1] != ' ' && line[at - 1] != '\t')) continue;
    Scanner scanner(line.substr(at));
    if (take_header_number(scanner, "x") && take_header_number(scanner, "y")) found = at;
  }
  return found;
}

/// Where the next comment starts in a line of several, as in "#N Glider #C a note".
std::size_t find_next_comment(std::string_view line) {
  for (std::size_t at = line.find(" #"); at != line.npos; at = line.find(" #", at + 1)) {
    const std::string_view tag = line.substr(at + 2, 6);
    const bool is_letter = !tag.empty() && is_lower(to_lower(tag[0]));
    if (tag == "CXRLE " || (is_letter && (tag.size() == 1 || tag[1] == ' '))) return at;
  }
  return line.size();
}

/// Whether a line starts cells that have no header, and is not a remark after a pattern.
bool starts_bare_cells(std::string_view line) {
  const std::string_view cells = line.substr(0, line.find('!'));
  return cells.find('$') != cells.npos && cells.find('o') != cells.npos &&
         cells.find_first_not_of("bo$0123456789") == cells.npos;
}

/// Spares the usual file, however large, a second walk through its lines.
bool surely_holds_one_rle(RleLines lines) {
  while (const auto line = lines.next()) {
    if (line->starts_with('#')) continue;
    const std::string_view after = lines.reader().rest();
    const std::string_view rest(line->end(), after.end());
    const std::size_t end = line->ends_with('!') ? 0 : std::min(rest.find('!'), rest.size());
    return rest.find('=') == rest.npos && rest.find('$', end) == rest.npos;
  }
  return true;
}

}  // namespace

bool is_run_together_rle(LineReader lines) {
  bool has_cells = false;
  bool wants_cells = false;
  while (const auto whole = lines.next_of_any_length()) {
    const std::string_view line = trim(*whole);
    if (line.empty()) continue;
    // A header at the start of a line is the real one, and any before it were only quoted.
    if (is_rle_header(line)) return false;
    if (line[0] != '#' && (has_cells || wants_cells)) {
      if (wants_cells) return is_rle_body(line.substr(0, 4096));
      return !is_rle_body(line.substr(0, 4096)) && !is_picture_row(line) && !is_matrix_row(line);
    }
    const std::size_t header = line.find('=') == line.npos ? line.npos : find_header_in_line(line);
    if (header == line.npos && line[0] != '#') return false;
    const bool is_closed = header != line.npos && line.find('!', header) != line.npos;
    has_cells |= is_closed;
    wants_cells = header != line.npos && !is_closed;
  }
  return has_cells || (wants_cells && lines.line() == 1);
}

RleLines::RleLines(const LineReader& lines)
    : lines_(lines), is_run_together_(is_run_together_rle(lines)) {}

std::optional<std::string_view> RleLines::next() {
  bool follows_cells = true;
  while (rest_.empty()) {
    const auto whole = lines_.next_of_any_length();
    if (!whole) return std::nullopt;
    rest_ = trim(*whole);
    follows_cells = false;
  }
  if (header_ == nullptr && (is_run_together_ || follows_cells) && !is_rle_header(rest_) &&
      !starts_bare_cells(rest_)) {
    const std::size_t at = find_header_in_line(rest_);
    if (at != rest_.npos) header_ = rest_.data() + at;
    if (at == rest_.npos && follows_cells) return std::exchange(rest_, {});
  }
  if (header_ == rest_.data()) header_ = nullptr;
  std::size_t length = rest_.size();
  if (header_ != nullptr) {
    length = find_next_comment(rest_.substr(0, header_ - rest_.data()));
  } else if (rest_[0] != '#') {
    length = std::min(rest_.find('!'), length - 1) + 1;
  }
  const std::string_view line = trim(rest_.substr(0, length));
  rest_ = trim(rest_.substr(length));
  return line;
}

RleExtent chosen_rle(const LineReader& lines, Choice& choice) {
  const std::string_view text = lines.rest();
  const RleExtent whole{std::to_address(text.begin()), std::to_address(text.end())};
  if (surely_holds_one_rle(RleLines(lines))) return whole;

  std::vector<ListedPattern> patterns(1);
  std::vector<const char*> starts = {whole.begin};
  enum class Place { before_cells, in_cells, after_cells } place = Place::before_cells;
  // The comments since the last other line, which belong to any pattern that starts next.
  const char* comments = nullptr;
  std::string_view name;
  bool has_header = false;
  for (RleLines pieces(lines); const auto line = pieces.next();) {
    if (line->starts_with("@RULE")) break;
    if (line->starts_with('#')) {
      if (comments == nullptr) comments = line->data();
      if (name.empty() && line->starts_with("#N ")) name = trim(line->substr(2));
      continue;
    }
    const bool is_header = is_rle_header(*line);
    if (is_header ? place != Place::before_cells
                  : place == Place::after_cells && starts_bare_cells(*line)) {
      lines.budget().claim_append(patterns);
      lines.budget().claim_append(starts);
      patterns.push_back({"", pieces.reader().line()});
      starts.push_back(comments != nullptr ? comments : line->data());
      place = Place::before_cells;
    }
    if (place == Place::before_cells && patterns.back().name.empty()) patterns.back().name = name;
    comments = nullptr;
    name = {};
    const std::string_view cells = is_header ? split_rle_header(*line).second : *line;
    // Before the cells there may be a title, which can end in '!' too.
    if (place == Place::before_cells && !cells.empty() &&
        (is_header || has_header || is_rle_body(cells.substr(0, 4096)))) {
      place = Place::in_cells;
    }
    if (place == Place::in_cells && cells.find('!') != cells.npos) place = Place::after_cells;
    has_header |= is_header;
  }
  starts.push_back(whole.end);
  const std::size_t index = choice.pick(patterns, lines.budget());
  return {starts[index], starts[index + 1]};
}

std::pair<std::string_view, std::string_view> split_rle_header(std::string_view line) {
  const auto word_at = [&](std::size_t end) { return line.find_last_of(" \t", end) + 1; };
  const std::size_t mark = line.find_first_of("$!");
  std::size_t cells = mark == line.npos ? line.size() : word_at(mark);
  if (cells == 0) cells = mark;
  // A first row that took several lines is now several words.
  constexpr std::size_t kShortestFullLine = 30;
  while (true) {
    const std::string_view header = trim(line.substr(0, cells));
    const std::size_t start = word_at(header.size() - 1);
    const std::string_view word = header.substr(start);
    const bool is_runs =
        word.size() >= kShortestFullLine
            ? word.find_first_not_of("0123456789bo.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy") == word.npos
            : mark != line.npos && word.find_first_not_of("0123456789bo") == word.npos &&
                  word.find_first_of("bo") != word.npos &&
                  rules_named(trim(header.substr(header.rfind('=') + 1))).empty();
    if (!is_runs || start == 0 || trim(header.substr(0, start)).ends_with('=')) {
      return {header, line.substr(cells)};
    }
    cells = start;
  }
}

}  // namespace gladder::life
