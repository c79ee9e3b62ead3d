#include "census/soups.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>
#include <utility>

#include "gladder/error.h"
#include "gladder/life/census.h"
#include "pattern/builder.h"
#include "text_input.h"

namespace gladder::life {
namespace {

constexpr int kSquareSide = 16;
using DigestSquare = std::array<std::uint32_t, kSquareSide>;

std::uint32_t mirrored_row(std::uint32_t row) {
  row = (row & 0x5555) << 1 | (row >> 1 & 0x5555);
  row = (row & 0x3333) << 2 | (row >> 2 & 0x3333);
  row = (row & 0x0f0f) << 4 | (row >> 4 & 0x0f0f);
  return (row & 0xff) << 8 | row >> 8;
}

DigestSquare transposed_square(const DigestSquare& square) {
  DigestSquare result{};
  for (int y = 0; y < kSquareSide; ++y) {
    for (int x = 0; x < kSquareSide; ++x) result[x] |= (square[y] >> x & 1U) << y;
  }
  return result;
}

/// The half above the diagonal, and its mirror image below.
DigestSquare folded_square(DigestSquare square) {
  const DigestSquare image = transposed_square(square);
  for (int y = 0; y < kSquareSide; ++y)
    square[y] = (square[y] >> y << y) | (image[y] & ((1U << y) - 1));
  return square;
}

}  // namespace

/// How the square of the digest is repeated. It is the south-eastern part of the soup.
enum class Images { none, mirror, half_turn, quarter_turns, two_mirrors };

/// Which cells of the square are taken from its image in the diagonal from top left to bottom
/// right.
enum class Fold { none, diagonal };

struct SoupMaker::Symmetry {
  std::string_view name;
  Images images;
  /// 15 where the images share a column or row with the square, and 16 where they only touch it.
  int across = 0;
  int up = 0;
  Fold fold = Fold::none;

  /// An image that is mirrored lies to the west or the north of the square.
  void add_image(const DigestSquare& square, bool is_west, bool is_north, Soup& soup) const {
    for (int y = 0; y < kSquareSide; ++y) {
      soup.rows[is_north ? kSquareSide - 1 - y : y + up] |=
          is_west ? mirrored_row(square[y]) : square[y] << across;
    }
  }

  [[nodiscard]] Soup soup_of(const DigestSquare& square) const {
    using enum Images;
    Soup soup;
    const DigestSquare own = fold == Fold::none ? square : folded_square(square);
    add_image(own, false, false, soup);
    if (images == mirror || images == two_mirrors) add_image(own, false, true, soup);
    if (images == two_mirrors) add_image(own, true, false, soup);
    if (images != none && images != mirror) add_image(own, true, true, soup);
    if (images == quarter_turns) {
      DigestSquare turned = transposed_square(square);
      if (fold != Fold::none) turned = folded_square(turned);
      add_image(turned, true, false, soup);
      add_image(turned, false, true, soup);
    }
    return soup;
  }
};

Pattern Soup::pattern() const {
  Canvas canvas;
  for (int y = 0; y < kSide; ++y) {
    if (rows[y] != 0) canvas.paint_bits(0, y, rows[y], 1);
  }
  return std::move(canvas).finish();
}

const SoupMaker::Symmetry& SoupMaker::symmetry_named(std::string_view name) {
  using enum Images;
  static constexpr Symmetry kSymmetries[] = {
      {"C1", none},
      {"C2_1", half_turn, 15, 15},
      {"C2_2", half_turn, 15, 16},
      {"C2_4", half_turn, 16, 16},
      {"C4_1", quarter_turns, 15, 15},
      {"C4_4", quarter_turns, 16, 16},
      {"D2_+1", mirror, 0, 15},
      {"D2_+2", mirror, 0, 16},
      {"D2_x", none, 0, 0, Fold::diagonal},
      {"D4_+1", two_mirrors, 15, 15},
      {"D4_+2", two_mirrors, 16, 15},
      {"D4_+4", two_mirrors, 16, 16},
      {"D4_x1", quarter_turns, 15, 15, Fold::diagonal},
      {"D4_x4", quarter_turns, 16, 16, Fold::diagonal},
      {"D8_1", two_mirrors, 15, 15, Fold::diagonal},
      {"D8_4", two_mirrors, 16, 16, Fold::diagonal},
  };
  std::string names;
  for (const Symmetry& symmetry : kSymmetries) {
    if (symmetry.name == name) return symmetry;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", symmetry.name);
  }
  throw InputError(fmt::format("there is no symmetry '{}'; choose from {}", excerpt(name), names));
}

SoupMaker::SoupMaker(std::string seed, std::string_view symmetry)
    : seed_(std::move(seed)),
      symmetry_(symmetry_named(symmetry)),
      digest_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!digest_ || EVP_DigestInit_ex2(digest_.get(), EVP_sha256(), nullptr) != 1)
    throw Error("OpenSSL has no SHA-256");
}

Soup SoupMaker::soup(std::int64_t number) {
  const std::string text = seed_ + std::to_string(number);
  std::array<unsigned char, 2 * kSquareSide> bytes{};
  if (EVP_DigestInit_ex2(digest_.get(), nullptr, nullptr) != 1 ||
      EVP_DigestUpdate(digest_.get(), text.data(), text.size()) != 1 ||
      EVP_DigestFinal_ex(digest_.get(), bytes.data(), nullptr) != 1) {
    throw Error("OpenSSL could not take a SHA-256");
  }

  DigestSquare square{};
  for (int y = 0; y < kSquareSide; ++y)
    square[y] = mirrored_row(bytes[2 * y] << 8 | bytes[(2 * y) + 1]);
  return symmetry_.soup_of(square);
}

Pattern census_soup(std::string_view seed, std::int64_t number, std::string_view symmetry) {
  if (number < 0) throw InputError("soups are numbered from 0");
  return SoupMaker(std::string(seed), symmetry).soup(number).pattern();
}

}  // namespace gladder::life
