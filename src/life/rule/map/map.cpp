#include "rule/map/map.h"

#include <fmt/format.h>

#include <bit>

#include "gladder/error.h"
#include "rule/generations/generations.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::size_t map_length(unsigned cells) { return ((2U << std::popcount(cells)) + 5) / 6; }

/// Where a 3×3 neighbourhood lies in the table of a rule that sees only `cells` and the centre.
unsigned map_position(unsigned neighbourhood, unsigned cells) {
  unsigned position = 0;
  for (int bit = 8; bit >= 0; --bit) {
    if (((cells | kCentreCell) >> bit & 1) != 0) {
      position = position * 2 + (neighbourhood >> bit & 1);
    }
  }
  return position;
}

SquareTable decode_map(std::string_view digits, unsigned cells) {
  if (digits.find_first_not_of(kBase64) != std::string_view::npos) {
    throw InputError("the table after MAP may hold only letters, digits, '+' and '/'");
  }
  SquareTable lives;
  for (unsigned index = 0; index < lives.size(); ++index) {
    const unsigned position = map_position(index, cells);
    lives[index] = (kBase64.find(digits[position / 6]) & 32U >> position % 6) != 0;
  }
  return lives;
}

}  // namespace

std::optional<RuleDefinition> parse_map(std::string_view text) {
  Scanner scanner(text);
  if (!scanner.take("MAP")) return std::nullopt;
  const std::string_view rest = scanner.rest();

  // The table can itself hold slashes, so only its length tells where it ends.
  for (const unsigned cells : {kVonNeumannCells, kHexagonalCells, kMooreCells}) {
    const std::size_t length = map_length(cells);
    if (rest.size() < length) break;
    Scanner tail(rest.substr(length));
    tail.take("==");
    const auto states = tail.take("/") ? tail.number() : 2;
    if (states && tail.done() && rest.size() <= length + 6) {
      const SquareTable lives = decode_map(rest.substr(0, length), cells);
      const bool is_mirrored = cells == kHexagonalCells && rest.find('/', length) == rest.npos;
      return define_generations(is_mirrored ? mirrored_hexagon(lives) : lives, *states);
    }
  }
  throw InputError(fmt::format("MAP needs 86, 22 or 6 characters after it, not {}", rest.size()));
}

std::optional<SpelledSquare> read_map(std::string_view text) {
  Scanner scanner(text);
  if (!scanner.take("MAP")) return std::nullopt;
  std::string_view digits = scanner.rest();
  if (digits.ends_with("==")) digits.remove_suffix(2);
  if (digits.find_first_not_of(kBase64) != digits.npos) return std::nullopt;
  for (const unsigned cells : {kVonNeumannCells, kHexagonalCells, kMooreCells}) {
    if (digits.size() == map_length(cells)) return SpelledSquare{decode_map(digits, cells), cells};
  }
  return std::nullopt;
}

SquareTable mirrored_hexagon(const SquareTable& lives) {
  SquareTable mirrored;
  for (unsigned index = 0; index < lives.size(); ++index) {
    mirrored[index] = lives[(index & 0070) | ((index & 0600) >> 7) | ((index & 0003) << 7)];
  }
  return mirrored;
}

std::string spell_map(const SquareTable& lives) {
  const unsigned cells = smallest_neighbourhood(lives);
  return spell_map_on(cells == kHexagonalCells ? mirrored_hexagon(lives) : lives, cells);
}

std::string spell_map_on(const SquareTable& lives, unsigned cells) {
  std::vector<unsigned> values(map_length(cells));
  for (unsigned index = 0; index < lives.size(); ++index) {
    const unsigned position = map_position(index, cells);
    if (lives[index]) values[position / 6] |= 32U >> position % 6;
  }
  std::string name = "MAP";
  for (const unsigned value : values) name += kBase64[value];
  return name;
}

}  // namespace gladder::life
