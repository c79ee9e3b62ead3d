// Plaintext (.cells), and dbLife, which adds counts and a line that says where the picture starts.

#include <ostream>

#include "format/comments.h"
#include "format/picture_row.h"
#include "format/writing.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// The moves are those of the editor vi: h is left, j down, k up and l right.
Point read_dblife_position(std::string_view line, const LineReader& lines) {
  Point corner;
  for (Scanner scanner(line); scanner.peek() != '@';) {
    const std::string_view digits = scanner.take_while(is_digit);
    const BigInt steps = digits.empty() ? 1 : read_big_number(digits, "a move", lines);
    const char move = scanner.peek();
    if (move == '@') lines.fail("a number needs h, j, k or l after it, as in 21k154h@!");
    BigInt& coordinate = move == 'h' || move == 'l' ? corner.x : corner.y;
    coordinate += move == 'h' || move == 'k' ? -steps : steps;
    scanner.take({&move, 1});
  }
  return corner;
}

}  // namespace

bool is_dblife_position(std::string_view line) {
  return line.ends_with("@!") && line.find_first_not_of("0123456789hjkl") == line.size() - 2;
}

Reading read_plaintext(LineReader lines) {
  Reading reading;
  reading.document.format = Format::plaintext;
  Canvas canvas(arena_for(lines.budget()));
  PictureRows rows(lines);
  Point corner;
  std::int64_t y = 0;
  bool has_started = false;
  Position size;  // Empty lines at the end are no rows.
  while (const auto whole = lines.next()) {
    const std::string_view line = trim(*whole);
    has_started |= !line.empty();
    if (Scanner title(line); title.take("!Name:")) {
      reading.document.name = trim(title.rest());
    } else if (line.starts_with('!') || line.starts_with('#')) {
      read_comment(line.substr(1), reading, lines);
    } else if (is_dblife_position(line)) {
      if (size.x > 0) lines.fail("a position can only come before the rows; move this line up");
      corner = read_dblife_position(line, lines);
      reading.is_positioned = true;
      y = 0;
    } else if (has_started) {
      const std::int64_t width = rows.paint(canvas, {0, y++}, *whole, lines);
      if (width > 0) size = {std::max(size.x, width), y};
    }
  }
  rows.add_notes(reading.document.warnings);
  reading.document.pattern = std::move(canvas).finish(corner);
  if (size.x > 0) {
    reading.drawing = Box{corner.x, corner.y, corner.x + size.x - 1, corner.y + size.y - 1};
  }
  return reading;
}

void write_plaintext(std::ostream& out, const Document& document) {
  // Golly takes a file for plaintext only if it opens with '!'.
  write_comment(out, "!Name: ", document.name.empty() ? "pattern" : document.name);
  write_comments(out, "!", document);
  const auto box = drawn_box(document);
  if (!box) return;
  std::string line;
  for_each_row(document.pattern, *box, [&](std::span<const State> row) {
    line.resize(row.size());
    std::transform(row.begin(), row.end(), line.begin(),
                   [](State s) { return s != 0 ? 'O' : '.'; });
    out << line << '\n';
  });
}

}  // namespace gladder::life
