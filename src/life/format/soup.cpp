// A soup is the output of SplitMix64, laid out row by row. Each row starts a new word, and a word
// is 64 cells, lowest bit first. The generator can jump to any word, so leaves are made directly.
//
// For a density, each cell draws a fraction of 32 bits, and is live if that and the density add up
// to 1 or more. The word above gives the highest bit, and words far along the stream give the
// others. So a density of one half is the plain soup, and a denser soup holds each thinner one.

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

constexpr int kDensityBits = 32;

/// The 64 cells of one word. `density` is in units of 2^-32.
std::uint64_t soup_word(std::uint64_t seed, std::uint64_t index, std::uint64_t density) {
  constexpr std::uint64_t kWordsBetweenBits = std::uint64_t{1} << 56;
  if (density >> kDensityBits != 0) return ~std::uint64_t{0};
  // A sum carries if, at the highest place where its two bits agree, they are both 1.
  std::uint64_t live = 0;
  std::uint64_t undecided = ~std::uint64_t{0};
  for (density <<= kDensityBits; density != 0 && undecided != 0; density <<= 1) {
    const std::uint64_t own = 0 - (density >> 63);
    const std::uint64_t drawn = splitmix_word(seed, index);
    live |= undecided & own & drawn;
    undecided &= own ^ drawn;
    index += kWordsBetweenBits;
  }
  return live;
}

/// Reads all of a text such as "37.5%". Nullopt if it is anything else.
std::optional<double> share_from_percentage(std::string_view text) {
  double percent = 0;
  const auto [stop, status] =
      std::from_chars(text.data(), text.data() + text.size(), percent, std::chars_format::fixed);
  if (status != std::errc{} || text.substr(stop - text.data()) != "%") return std::nullopt;
  return percent / 100;
}

}  // namespace

Pattern random_soup_of_density(std::int64_t width, std::int64_t height, double density,
                               std::uint64_t seed, const Context& context) {
  if (std::isnan(density) || density < 0 || density > 1) {
    throw InputError(fmt::format("a soup's density is from 0% to 100%, not {:g}%", 100 * density));
  }
  if (width < 0 || height < 0) throw InputError("a soup's sides cannot be negative");
  if (width == 0 || height == 0) return {};
  constexpr double kBytesPerLeaf = 200;
  const double leaves = std::ceil(static_cast<double>(width) / kLeafSide) *
                        std::ceil(static_cast<double>(height) / kLeafSide);
  NodeArena arena(context.memory, fmt::format("a soup of {}x{}", width, height));
  arena.require_room(leaves * kBytesPerLeaf);

  const auto scaled = static_cast<std::uint64_t>(std::llround(std::ldexp(density, kDensityBits)));
  const std::int64_t words_per_row = ceil_div(width, 64);
  LeafGrid grid(std::move(arena));
  grid.expect(static_cast<std::size_t>(leaves));
  for (std::int64_t top = 0; top < height; top += kLeafSide) {
    if (!context.keep_going(0)) throw Interrupted();
    const std::int64_t rows = std::min<std::int64_t>(height - top, kLeafSide);
    for (std::int64_t word = 0; word < words_per_row; ++word) {
      const std::uint64_t mask =
          ~std::uint64_t{0} >> std::max<std::int64_t>(64 * (word + 1) - width, 0);
      Plane left{};
      Plane right{};
      for (std::int64_t y = 0; y < rows; ++y) {
        const std::uint64_t bits = soup_word(seed, (top + y) * words_per_row + word, scaled) & mask;
        left[y] = static_cast<std::uint32_t>(bits);
        right[y] = static_cast<std::uint32_t>(bits >> kLeafSide);
      }
      grid.add(2 * word, top / kLeafSide, {&left, 1});
      grid.add(2 * word + 1, top / kLeafSide, {&right, 1});
    }
  }
  return std::move(grid).finish({});
}

Pattern random_soup(std::int64_t width, std::int64_t height, std::uint64_t seed) {
  return random_soup_of_density(width, height, 0.5, seed);
}

Reading read_soup(std::string_view shape, ReadBudget& budget) {
  Scanner scanner(shape);
  const std::int64_t width = scanner.number().value_or(-1);
  const std::int64_t height =
      scanner.take("x") || scanner.take("×") ? scanner.number().value_or(-1) : -1;
  std::uint64_t seed = 0;
  const std::string_view digits = scanner.take(":") ? scanner.take_while(is_digit) : "0";
  const auto status = std::from_chars(digits.data(), digits.data() + digits.size(), seed).ec;
  std::optional<double> density = 0.5;
  if (!scanner.done())
    density = scanner.take(":") ? share_from_percentage(scanner.rest()) : std::nullopt;
  if (width < 0 || height < 0 || status != std::errc{} || !density) {
    throw InputError(
        fmt::format("'soup:{}' is no soup; write soup:WxH or soup:WxH:SEED in whole numbers, or "
                    "soup:WxH:SEED:P% for a density, as in soup:64x48:7:30%",
                    excerpt(shape)));
  }
  Reading reading;
  reading.document.pattern =
      random_soup_of_density(width, height, *density, seed, budget.context());
  reading.frame = Box{0, 0, width - 1, height - 1};
  return reading;
}

}  // namespace gladder::life
