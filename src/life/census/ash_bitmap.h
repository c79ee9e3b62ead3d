#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "census/soup_universe.h"

namespace gladder::life {

/// A square of 16×16 cells, which holds most objects. A word is four rows, the first lowest.
struct Patch {
  static constexpr int kSide = 16;

  [[nodiscard]] static Patch of_cell(int x, int y);
  /// With the 5×5 square around each cell. Only what is clear of the rim grows as it should.
  [[nodiscard]] Patch grown() const;
  /// Whether no cell is in the two outer rows or columns.
  [[nodiscard]] bool is_clear_of_rim() const;
  /// Adds the cells, for a patch whose top left is `corner`.
  void list(PackedCell corner, std::vector<PackedCell>& cells) const;

  friend Patch operator&(Patch a, const Patch& b) {
    for (int i = 0; i < 4; ++i) a.words[i] &= b.words[i];
    return a;
  }
  friend bool operator==(const Patch& a, const Patch& b) {
    std::uint64_t differences = 0;
    for (int i = 0; i < 4; ++i) differences |= a.words[i] ^ b.words[i];
    return differences == 0;
  }

  std::array<std::uint64_t, 4> words{};
};

/// A bit for each cell of a SoupUniverse, in upright strips as wide as a Patch.
class AshBitmap {
 public:
  AshBitmap() : rows_(kStrips * kPitch) {}

  void add(PackedCell corner, const SoupUniverse::TileRows& tile);
  /// The first cell in the strips that cover this tile, and within its rows; or 0.
  [[nodiscard]] PackedCell find_near(PackedCell corner) const;
  [[nodiscard]] Patch patch_at(PackedCell corner) const;
  void erase(PackedCell corner, const Patch& cells);

 private:
  static constexpr std::size_t kStrips = (SoupUniverse::kSide / Patch::kSide) + 2;
  static constexpr std::size_t kPitch = SoupUniverse::kSide + 32;

  static std::size_t place_of(PackedCell cell) {
    return ((cell & 0xffff) / Patch::kSide * kPitch) + (cell >> 16);
  }

  std::vector<std::uint16_t> rows_;
};

}  // namespace gladder::life
