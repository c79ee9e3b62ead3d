#include "census/soups.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>
#include <bit>

#include "gladder/error.h"
#include "gladder/life/census.h"
#include "objects/cell_list.h"
#include "text_input.h"

namespace gladder::life {
namespace {

constexpr int kSoupSide = 16;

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

  [[gnu::always_inline]] void add_with_images(Position cell, std::vector<Position>& cells) const {
    const Position own{cell.x + across, cell.y + up};
    const Position opposite{kSoupSide - 1 - cell.x, kSoupSide - 1 - cell.y};
    cells.push_back(own);
    if (images == Images::mirror || images == Images::two_mirrors)
      cells.push_back({own.x, opposite.y});
    if (images == Images::two_mirrors) cells.push_back({opposite.x, own.y});
    if (images != Images::none && images != Images::mirror) cells.push_back(opposite);
  }

  void add_quarter_turns(Position cell, std::vector<Position>& cells) const {
    cells.push_back({kSoupSide - 1 - cell.y, cell.x + up});
    cells.push_back({cell.y + across, kSoupSide - 1 - cell.x});
  }
};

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

std::span<const Position> SoupMaker::cells(std::int64_t number) {
  const std::string text = seed_ + std::to_string(number);
  std::array<unsigned char, 2 * kSoupSide> bytes{};
  if (EVP_DigestInit_ex2(digest_.get(), nullptr, nullptr) != 1 ||
      EVP_DigestUpdate(digest_.get(), text.data(), text.size()) != 1 ||
      EVP_DigestFinal_ex(digest_.get(), bytes.data(), nullptr) != 1) {
    throw Error("OpenSSL could not take a SHA-256");
  }

  cells_.clear();
  for (int y = 0; y < kSoupSide; ++y) {
    for (unsigned row = bytes[2 * y] << 8 | bytes[2 * y + 1]; row != 0; row &= row - 1) {
      const int x = kSoupSide - 1 - std::countr_zero(row);
      const bool folds = symmetry_.fold != Fold::none;
      if (!folds || x >= y) symmetry_.add_with_images({x, y}, cells_);
      if (folds && x > y) symmetry_.add_with_images({y, x}, cells_);
      if (symmetry_.images != Images::quarter_turns || (folds && x > y)) continue;
      symmetry_.add_quarter_turns({x, y}, cells_);
      if (folds) symmetry_.add_quarter_turns({y, x}, cells_);
    }
  }
  return cells_;
}

Pattern census_soup(std::string_view seed, std::int64_t number, std::string_view symmetry) {
  if (number < 0) throw InputError("soups are numbered from 0");
  return pattern_of(SoupMaker(std::string(seed), symmetry).cells(number));
}

}  // namespace gladder::life
