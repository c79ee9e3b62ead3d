#include <ostream>

#include "format/comments.h"
#include "format/picture_row.h"
#include "format/writing.h"

namespace gladder::life {

Reading read_plaintext(LineReader lines) {
  Reading reading;
  reading.document.format = Format::plaintext;
  Canvas canvas;
  RunTally tally;
  std::int64_t y = 0;
  bool has_started = false;
  while (const auto whole = lines.next()) {
    const std::string_view line = trim(*whole);
    has_started |= !line.empty();
    if (Scanner title(line); title.take("!Name:")) {
      reading.document.name = trim(title.rest());
    } else if (line.starts_with('!') || line.starts_with('#')) {
      read_comment(line.substr(1), reading, lines);
    } else if (has_started) {
      paint_picture_row(canvas, {0, y++}, line, tally, lines);
    }
  }
  reading.document.pattern = std::move(canvas).finish();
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
