// An apgcode such as xq4_153: a kind, a number, and then strips of five rows, a column a character.

#include <fmt/format.h>

#include "format/reading.h"
#include "pattern/builder.h"
#include "rule/scanner.h"

namespace gladder::life {

bool is_apgcode(std::string_view line) {
  Scanner scanner(line);
  if (scanner.take("xs") || scanner.take("xp") || scanner.take("xq") || scanner.take("yl")) {
    return scanner.number() && scanner.take("_") && line.find('.') == line.npos;
  }
  return line.starts_with("zz_") || line.starts_with("ov_");
}

Reading read_apgcode(LineReader lines) {
  constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
  constexpr int kStripHeight = 5;
  std::string code;
  while (code.empty()) code = lower_case(trim(*lines.next()));
  if (code[0] != 'x') lines.fail("this apgcode holds no cells; only xs, xp and xq codes do");

  std::size_t at = code.find('_') + 1;
  const auto next_digit = [&] {
    const std::size_t digit = at < code.size() ? kDigits.find(code[at++]) : kDigits.npos;
    if (digit == kDigits.npos) {
      lines.fail(fmt::format("the apgcode needs a digit or a letter at character {}", at));
    }
    return static_cast<std::int64_t>(digit);
  };
  Canvas canvas(arena_for(lines.budget()));
  Position place;
  do {
    const std::int64_t digit = next_digit();
    if (kDigits[digit] == 'z') {
      place = {0, place.y + kStripHeight};
    } else if (kDigits[digit] == 'y') {
      place.x += 4 + next_digit();
    } else if (kDigits[digit] >= 'w') {
      place.x += kDigits[digit] == 'w' ? 2 : 3;
    } else {
      for (int row = 0; row < kStripHeight; ++row) {
        canvas.paint_bits(place.x, place.y + row, digit >> row & 1);
      }
      ++place.x;
    }
  } while (at < code.size());

  Reading reading;
  reading.document.pattern = std::move(canvas).finish();
  const BigInt population = reading.document.pattern.population();
  if (code[1] == 's' && population != *Scanner(code.substr(2)).number()) {
    lines.fail(fmt::format("the apgcode holds {} cells, not as many as its prefix says",
                           population.to_string()));
  }
  while (const auto line = lines.next()) {
    if (!trim(*line).empty()) lines.fail("only other apgcodes can follow an apgcode");
  }
  return reading;
}

}  // namespace gladder::life
