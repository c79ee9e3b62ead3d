#include <ostream>

#include "format/comments.h"
#include "format/picture_row.h"
#include "format/writing.h"

namespace gladder::life {

Reading read_plaintext(LineReader lines) {
  Reading reading;
  reading.document.format = Format::plaintext;
  Canvas canvas(arena_for(lines.budget()));
  RunTally tally;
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
    } else if (has_started) {
      const std::int64_t width = paint_picture_row(canvas, {0, y++}, line, tally, lines);
      if (width > 0) size = {std::max(size.x, width), y};
    }
  }
  reading.document.pattern = std::move(canvas).finish();
  if (size.x > 0) reading.drawing = Box{0, 0, size.x - 1, size.y - 1};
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
