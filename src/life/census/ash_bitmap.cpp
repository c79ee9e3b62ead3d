#include "census/ash_bitmap.h"

#include <bit>
#include <cstring>

namespace gladder::life {
namespace {

/// Times a row, it gives a word of four such rows.
constexpr std::uint64_t kInEachRow = 0x0001'0001'0001'0001;

std::uint64_t four_rows_at(const std::uint16_t* rows) {
  std::uint64_t word = 0;
  std::memcpy(&word, rows, sizeof word);
  return word;
}

void keep_in_four_rows(std::uint16_t* rows, std::uint64_t kept) {
  kept &= four_rows_at(rows);
  std::memcpy(rows, &kept, sizeof kept);
}

}  // namespace

Patch Patch::of_cell(int x, int y) {
  Patch patch;
  patch.words[y / 4] = std::uint64_t{1} << ((y % 4 * kSide) + x);
  return patch;
}

Patch Patch::grown() const {
  std::array<std::uint64_t, 6> wide{};
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    const std::uint64_t three = words[i] | words[i] << 1 | words[i] >> 1;
    wide[i + 1] = three << 1 | three >> 1;
  }
  Patch result;
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    const std::uint64_t own = wide[i + 1];
    const std::uint64_t shifted_down = own << 16 | own << 32 | wide[i] >> 48 | wide[i] >> 32;
    const std::uint64_t shifted_up = own >> 16 | own >> 32 | wide[i + 2] << 48 | wide[i + 2] << 32;
    result.words[i] = own | shifted_down | shifted_up;
  }
  return result;
}

bool Patch::is_clear_of_rim() const {
  const std::uint64_t all = words[0] | words[1] | words[2] | words[3];
  return ((all & (0xc003 * kInEachRow)) | words[0] << 32 | words[3] >> 32) == 0;
}

void Patch::list(PackedCell corner, std::vector<PackedCell>& cells) const {
  for (int i = 0; i < 4; ++i) {
    for (std::uint64_t word = words[i]; word != 0; word &= word - 1) {
      const int bit = std::countr_zero(word);
      cells.push_back(corner + pack(bit % kSide, (4 * i) + (bit / kSide)));
    }
  }
}

void AshBitmap::add(PackedCell corner, const SoupUniverse::TileRows& tile) {
  const unsigned shift = corner % Patch::kSide;
  std::uint16_t* const rows = &rows_[place_of(corner)];
  const auto add_to_strip = [&](std::size_t strip, unsigned left, unsigned right) {
    std::uint16_t* __restrict const to = rows + (strip * kPitch);
    for (std::size_t y = 0; y < tile.size(); ++y)
      to[y] |= static_cast<std::uint16_t>(tile[y] << left >> right);
  };
  add_to_strip(0, shift, 0);
  add_to_strip(1, 0, Patch::kSide - shift);
  if (shift + tile.size() > 2 * Patch::kSide) add_to_strip(2, 0, (2 * Patch::kSide) - shift);
}

PackedCell AshBitmap::find_near(PackedCell corner) const {
  const PackedCell end = corner + TilePlane::kSide;
  for (PackedCell strip = corner - (corner % Patch::kSide); strip < end; strip += Patch::kSide) {
    const std::uint16_t* const rows = &rows_[place_of(strip)];
    unsigned occupied = 0;
#pragma GCC unroll 6
    for (int i = 0; i < TilePlane::kSide / 4; ++i)
      occupied |= static_cast<unsigned>(four_rows_at(rows + (4 * i)) != 0) << i;
    if (occupied == 0) continue;
    const int y = 4 * std::countr_zero(occupied);
    const int bit = std::countr_zero(four_rows_at(rows + y));
    return strip + pack(bit % Patch::kSide, y + (bit / Patch::kSide));
  }
  return 0;
}

Patch AshBitmap::patch_at(PackedCell corner) const {
  const unsigned shift = corner % Patch::kSide;
  const std::uint64_t from_first = (0xffffU >> shift) * kInEachRow;
  const std::uint16_t* const rows = &rows_[place_of(corner)];
  Patch patch;
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    patch.words[i] =
        (four_rows_at(rows + (4 * i)) >> shift & from_first) |
        (four_rows_at(rows + kPitch + (4 * i)) << (Patch::kSide - shift) & ~from_first);
  }
  return patch;
}

void AshBitmap::erase(PackedCell corner, const Patch& cells) {
  const unsigned shift = corner % Patch::kSide;
  const std::uint64_t from_first = (0xffffU >> shift) * kInEachRow;
  std::uint16_t* const rows = &rows_[place_of(corner)];
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    keep_in_four_rows(rows + (4 * i), ~((cells.words[i] & from_first) << shift));
    keep_in_four_rows(rows + kPitch + (4 * i),
                      ~((cells.words[i] & ~from_first) >> (Patch::kSide - shift)));
  }
}

}  // namespace gladder::life
