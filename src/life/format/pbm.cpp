// Netpbm's bitmaps, as text (P1) or packed (P4). Black, which is 1, is live.

#include <fmt/format.h>

#include <ostream>

#include "format/board_rows.h"
#include "format/choice.h"
#include "format/writing.h"
#include "gladder/error.h"
#include "read_budget.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

bool is_pbm_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

void skip_pbm_blanks(Scanner& scanner) {
  for (scanner.take_while(is_pbm_blank); scanner.peek() == '#'; scanner.take_while(is_pbm_blank)) {
    scanner.take_while([](char c) { return c != '\n' && c != '\r'; });
  }
}

/// The size of the packed picture at the start of `bytes`, or 0 if no whole one is there.
std::size_t packed_pbm_size(std::string_view bytes) {
  if (!bytes.starts_with("P4")) return 0;
  Scanner scanner(bytes.substr(2));
  const auto take_side = [&] {
    skip_pbm_blanks(scanner);
    return std::min<std::int64_t>(scanner.number().value_or(0), INT32_MAX);
  };
  const std::int64_t row_bytes = ceil_div(take_side(), 8);
  const std::size_t pixels = row_bytes * take_side();
  if (pixels == 0 || scanner.rest().size() <= pixels) return 0;
  return bytes.size() - scanner.rest().size() + 1 + pixels;
}

/// Packed pictures may follow each other in one file.
std::string_view chosen_pbm(std::string_view bytes, Choice& choice, ReadBudget& budget) {
  std::vector<std::string_view> starts = {bytes};
  while (const std::size_t size = packed_pbm_size(starts.back())) {
    Scanner next(starts.back().substr(size));
    next.take_while(is_pbm_blank);
    if (!next.rest().starts_with("P4")) break;
    budget.claim_append(starts);
    budget.note_progress(size);
    starts.push_back(next.rest());
  }
  budget.claim(static_cast<double>(starts.size() * sizeof(ListedPattern)));
  return starts[choice.pick(std::vector<ListedPattern>(starts.size(), {"", 0}), budget)];
}

}  // namespace

Reading read_pbm(std::string_view bytes, Choice& choice, ReadBudget& budget) {
  bytes = chosen_pbm(bytes, choice, budget);
  const auto fail = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: the PBM picture {}", budget.name(), cause));
  };
  Scanner scanner(bytes.substr(2));
  const auto take_side = [&] {
    skip_pbm_blanks(scanner);
    const auto side = scanner.number();
    if (!side || *side < 1 || *side > INT32_MAX) fail("needs a width and a height after P1 or P4");
    return *side;
  };
  const std::int64_t width = take_side();
  const std::int64_t height = take_side();
  const bool is_packed = bytes[1] == '4';
  const std::int64_t row_bytes = is_packed ? ceil_div(width, 8) : width;
  if (std::ssize(scanner.rest()) <= row_bytes * height) fail("is cut off");

  const std::string_view packed = scanner.rest().substr(1);
  BoardRows rows(budget);
  budget.claim(static_cast<double>(width));
  std::vector<State> row(width);
  for (std::int64_t y = 0; y < height; ++y) {
    for (std::int64_t x = 0; x < width; ++x) {
      if (is_packed) {
        row[x] = static_cast<unsigned char>(packed[y * row_bytes + x / 8]) >> (7 - x % 8) & 1;
        continue;
      }
      skip_pbm_blanks(scanner);
      row[x] = scanner.take("1");
      if (row[x] == 0 && !scanner.take("0")) {
        fail(fmt::format("has no 0 or 1 for row {}, column {}", y + 1, x + 1));
      }
    }
    rows.add(row);
  }
  skip_pbm_blanks(scanner);
  if (!is_packed && !scanner.done()) fail("has more pixels than its width and height say");
  return std::move(rows).finish(Format::pbm);
}

void write_pbm(std::ostream& out, const Document& document) {
  // As text, so that it can be shown on a terminal like every result.
  constexpr std::size_t kLineLength = 70;
  const Box box = drawn_box(document).value_or(Box{});
  out << "P1\n" << box.width() << ' ' << box.height() << '\n';
  std::string line;
  for_each_row(document.pattern, box, [&](std::span<const State> row) {
    line.clear();
    for (std::size_t x = 0; x < row.size(); x += kLineLength) {
      append_states(line, row.subspan(x, std::min(kLineLength, row.size() - x)), "");
      line += '\n';
    }
    out << line;
  });
}

}  // namespace gladder::life
