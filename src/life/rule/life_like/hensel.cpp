#include "rule/life_like/hensel.h"

#include <algorithm>
#include <array>
#include <bit>

#include "rule/square.h"

namespace gladder::life {
namespace {

struct HenselShape {
  char letter;
  unsigned cells;  // One octal digit is one row.
};

// One arrangement for each letter of 1 to 4 neighbours. Those of 5 to 7 are their complements.
constexpr std::array<HenselShape, 31> kHenselShapes = {
    {{'c', 0400}, {'e', 0200}, {'a', 0600}, {'c', 0500}, {'e', 0240}, {'i', 0050}, {'k', 0140},
     {'n', 0104}, {'a', 0640}, {'c', 0504}, {'e', 0250}, {'i', 0700}, {'j', 0340}, {'k', 0214},
     {'n', 0540}, {'q', 0304}, {'r', 0450}, {'y', 0414}, {'a', 0740}, {'c', 0505}, {'e', 0252},
     {'i', 0550}, {'j', 0254}, {'k', 0614}, {'n', 0704}, {'q', 0314}, {'r', 0650}, {'t', 0454},
     {'w', 0344}, {'y', 0514}, {'z', 0154}}};

constexpr unsigned mirrored_square(unsigned cells) {
  return (cells & 0444) >> 2 | (cells & 0222) | (cells & 0111) << 2;
}

constexpr unsigned transposed_square(unsigned cells) {
  return (cells & 0421) | (cells & 0210) >> 2 | (cells & 0042) << 2 | (cells & 0100) >> 4 |
         (cells & 0004) << 4;
}

constexpr std::array<char, 512> kHenselLetterOf = [] {
  std::array<char, 512> letters{};
  for (auto [letter, cells] : kHenselShapes) {
    // The two reflections, taken in turn, pass through all eight symmetries of a square.
    for (int turn = 0; turn < 8; ++turn) {
      letters[cells] = letter;
      if (std::popcount(cells) < 4) letters[cells ^ kMooreCells] = letter;
      cells = turn % 2 == 0 ? mirrored_square(cells) : transposed_square(cells);
    }
  }
  return letters;
}();

char hexagonal_letter_of(unsigned neighbourhood) {
  // N E SE S W NW.
  constexpr std::array<unsigned, 6> kRing = {0200, 0010, 0001, 0002, 0040, 0400};
  const int count = std::popcount(neighbourhood & kHexagonalCells);
  if (count < 2 || count > 4) return 0;
  if (count == 4) neighbourhood = ~neighbourhood;
  const auto pairs_apart = [&](std::size_t distance) {
    int pairs = 0;
    for (std::size_t i = 0; i < kRing.size(); ++i) {
      const unsigned pair = kRing[i] | kRing[(i + distance) % kRing.size()];
      if ((neighbourhood & pair) == pair) ++pairs;
    }
    return pairs;
  };
  // Three cells are in a row, two and one, or all apart.
  if (count == 3) return "pmo"[pairs_apart(1)];
  return pairs_apart(1) > 0 ? 'o' : pairs_apart(2) > 0 ? 'm' : 'p';
}

}  // namespace

std::string_view hensel_letters(int count, unsigned cells) {
  constexpr std::array<std::string_view, 5> kLetters = {"", "ce", "aceikn", "aceijknqry",
                                                        "aceijknqrtwyz"};
  if (cells == kMooreCells) return kLetters[std::min(count, 8 - count)];
  return cells == kHexagonalCells && count >= 2 && count <= 4 ? "omp" : "";
}

char hensel_letter_of(unsigned neighbourhood, unsigned cells) {
  if (cells == kMooreCells) return kHenselLetterOf[neighbourhood & kMooreCells];
  return cells == kHexagonalCells ? hexagonal_letter_of(neighbourhood) : '\0';
}

}  // namespace gladder::life
