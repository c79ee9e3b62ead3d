// A soup is the output of SplitMix64, laid out row by row. Each row starts a new word, and a word
// is 64 cells, lowest bit first. The generator can jump to any word, so leaves are made directly.

#include <fmt/format.h>

#include <cmath>

#include "format/reading.h"
#include "gladder/error.h"
#include "pattern/builder.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr std::uint64_t splitmix_word(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t z = seed + (index + 1) * 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

Pattern make_soup(std::int64_t width, std::int64_t height, std::uint64_t seed,
                  const Context& context) {
  if (width < 0 || height < 0) throw InputError("a soup's sides cannot be negative");
  if (width == 0 || height == 0) return {};
  constexpr double kBytesPerLeaf = 200;
  const double leaves = std::ceil(static_cast<double>(width) / kLeafSide) *
                        std::ceil(static_cast<double>(height) / kLeafSide);
  NodeArena arena(context.memory, fmt::format("a soup of {}x{}", width, height));
  arena.require_room(leaves * kBytesPerLeaf);

  const std::int64_t words_per_row = ceil_div(width, 64);
  LeafGrid grid(std::move(arena));
  grid.expect(static_cast<std::size_t>(leaves));
  for (std::int64_t top = 0; top < height; top += kLeafSide) {
    const std::int64_t rows = std::min<std::int64_t>(height - top, kLeafSide);
    for (std::int64_t word = 0; word < words_per_row; ++word) {
      const std::uint64_t mask =
          ~std::uint64_t{0} >> std::max<std::int64_t>(64 * (word + 1) - width, 0);
      Plane left{};
      Plane right{};
      for (std::int64_t y = 0; y < rows; ++y) {
        const std::uint64_t bits = splitmix_word(seed, (top + y) * words_per_row + word) & mask;
        left[y] = static_cast<std::uint32_t>(bits);
        right[y] = static_cast<std::uint32_t>(bits >> kLeafSide);
      }
      grid.add(2 * word, top / kLeafSide, {&left, 1});
      grid.add(2 * word + 1, top / kLeafSide, {&right, 1});
    }
  }
  return std::move(grid).finish({});
}

}  // namespace

Pattern random_soup(std::int64_t width, std::int64_t height, std::uint64_t seed) {
  return make_soup(width, height, seed, {});
}

Reading read_soup(std::string_view shape, ReadBudget& budget) {
  Scanner scanner(shape);
  const std::int64_t width = scanner.number().value_or(-1);
  const std::int64_t height =
      scanner.take("x") || scanner.take("×") ? scanner.number().value_or(-1) : -1;
  std::uint64_t seed = 0;
  const std::string_view digits = scanner.take(":") ? scanner.take_while(is_digit) : "0";
  const auto status = std::from_chars(digits.data(), digits.data() + digits.size(), seed).ec;
  if (width < 0 || height < 0 || status != std::errc{} || !scanner.done()) {
    throw InputError(
        fmt::format("'soup:{}' is no soup; write soup:WxH or soup:WxH:SEED in whole numbers, as in "
                    "soup:64x48:7",
                    excerpt(shape)));
  }
  Reading reading;
  reading.document.pattern = make_soup(width, height, seed, budget.context());
  reading.frame = Box{0, 0, width - 1, height - 1};
  return reading;
}

}  // namespace gladder::life
