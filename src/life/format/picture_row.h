#pragma once

#include <fmt/format.h>

#include "format/run_tally.h"
#include "pattern/builder.h"
#include "rule/scanner.h"
#include "text_input.h"

namespace gladder::life {

/// Paints a row such as "..O.*" from `start`. A count repeats a cell. Returns its width.
inline std::int64_t paint_picture_row(Canvas& canvas, Position start, std::string_view row,
                                      RunTally& tally, const LineReader& lines) {
  constexpr std::int64_t kLongestCount = 1'000'000'000;
  std::int64_t x = 0;
  for (Scanner scanner(row); !scanner.done();) {
    const std::int64_t count = is_digit(scanner.peek()) ? scanner.number().value_or(0) : 1;
    const char mark = scanner.peek();
    const bool is_live = std::string_view("O*oXx").find(mark) != row.npos;
    if ((!is_live && mark != '.') || count < 1 || count > kLongestCount) {
      lines.fail(fmt::format("a row has only '.' for dead and 'O' or '*' for live, not '{}'",
                             excerpt(scanner.done() ? row : scanner.rest())));
    }
    const std::int64_t length =
        count - 1 + std::ssize(scanner.take_while([&](char c) { return c == mark; }));
    if (is_live) tally.add(count - 1, lines);
    if (is_live) canvas.paint_run(start.x + x, start.y, length);
    x += length;
  }
  return x;
}

}  // namespace gladder::life
