#include "format/picture_row.h"

#include <fmt/format.h>

#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr std::string_view kLiveMarks = "O*oXx";

std::string_view indentation_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view common_start(std::string_view a, std::string_view b) {
  return a.substr(0, std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace

void PictureRows::survey() {
  is_surveyed_ = true;
  std::optional<std::string_view> shared;  // The indentation that all rows have.
  std::size_t of_comments = 0;
  for (LineReader lines = start_; const auto whole = lines.next_of_any_length();) {
    const std::string_view line = trim(*whole);
    const std::string_view indentation = indentation_of(*whole);
    if (line.starts_with('#') || line.starts_with('!')) {
      if (!shared) of_comments = indentation.size();
    } else if (line == "." && indentation.empty()) {
      shared = "";  // This is how Life 1.05 writes an empty row, whatever the other rows use.
    } else if (line.find('.') != line.npos) {
      return;
    } else if (line.find_first_of(kLiveMarks) != line.npos) {
      shared = common_start(shared.value_or(indentation), indentation);
    }
  }
  // Tabs before every row, and blanks that the comments have too, indent the text as a whole.
  const std::string_view margin = shared.value_or("");
  margin_ = std::max(margin.rfind('\t') + 1, std::min(of_comments, margin.size()));
}

std::string_view PictureRows::without_margin(std::string_view line, const LineReader& lines) {
  const std::string_view marks = trim(line);
  if (marks.empty()) return marks;
  if (!is_surveyed_) survey();
  const std::size_t indentation = indentation_of(line).size();
  if (margin_) {
    const std::string_view row =
        line.substr(0, indentation + marks.size()).substr(std::min(*margin_, indentation));
    if (row.find('\t') != row.npos) {
      lines.fail("a tab could stand for any number of dead cells; write a '.' or a blank for each");
    }
    return row;
  }
  // A selection often starts at the first cell, and so leaves out the first row's indentation.
  if (++rows_ > 1 || indentation > 0) {
    if (!indentation_) indentation_ = indentation;
    if (indentation != *indentation_ && uneven_line_ == 0) uneven_line_ = lines.line();
  }
  return marks;
}

std::int64_t PictureRows::paint(Canvas& canvas, Position start, std::string_view line,
                                const LineReader& lines) {
  constexpr std::int64_t kLongestCount = 1'000'000'000;
  const std::string_view row = without_margin(line, lines);
  std::int64_t x = 0;
  for (Scanner scanner(row); !scanner.done();) {
    const bool has_count = is_digit(scanner.peek());
    const std::int64_t count = has_count ? scanner.number().value_or(0) : 1;
    const char mark = scanner.peek();
    const bool is_live = kLiveMarks.find(mark) != row.npos;
    const bool is_dead = mark == '.' || (mark == ' ' && margin_ && !has_count);
    if ((!is_live && !is_dead) || count < 1 || count > kLongestCount) {
      lines.fail(fmt::format("a row has only '.' for dead and 'O' or '*' for live, not '{}'",
                             excerpt(scanner.done() ? row : scanner.rest())));
    }
    const std::int64_t length =
        count - 1 + std::ssize(scanner.take_while([&](char c) { return c == mark; }));
    if (is_live) tally_.add(count - 1, lines);
    if (is_live) canvas.paint_run(start.x + x, start.y, length);
    x += length;
  }
  return x;
}

void PictureRows::add_notes(std::vector<std::string>& notes) const {
  if (uneven_line_ == 0) return;
  notes.push_back(fmt::format(
      "line {} is not indented like the rows above; blanks are no cells in a picture that has '.'",
      uneven_line_));
}

}  // namespace gladder::life
