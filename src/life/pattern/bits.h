#pragma once

// Conversions between the layouts that cells take: rows of bits, columns of bits, and bytes.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "gladder/life/geometry.h"

namespace gladder::life {

static_assert(std::endian::native == std::endian::little);

/// A word with its lowest `count` bits set, for a count from 0 to 64.
constexpr std::uint64_t low_bits(std::int64_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// The baseline CPU has no instruction for this, and std::popcount is then a call.
constexpr unsigned count_ones(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

/// 32 rows of 32 cells, two to a word.
using RowPairs = std::array<std::uint64_t, 16>;

/// In a form that the compiler vectorises.
inline std::uint64_t count_ones(const RowPairs& words) {
  std::uint64_t byte_counts = 0;
  for (std::uint64_t word : words) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    byte_counts += (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  }
  const std::uint64_t pair_counts =
      (byte_counts & 0x00ff00ff00ff00ff) + ((byte_counts >> 8) & 0x00ff00ff00ff00ff);
  return (pair_counts * 0x0001000100010001) >> 48;
}

/// Exchanges rows and columns in a square of bits, by swapping ever smaller blocks.
template <class Word, std::size_t kSide>
void transpose(std::array<Word, kSide>& rows) {
  Word mask = ~Word{0};
  for (std::size_t half = kSide / 2; half > 0; half /= 2) {
    mask ^= mask << half;
    for (std::size_t y = 0; y < kSide; y = (y + half + 1) & ~half) {
      const Word difference = ((rows[y] >> half) ^ rows[y + half]) & mask;
      rows[y] ^= difference << half;
      rows[y + half] ^= difference;
    }
  }
}

/// Collects bit `plane` of 32 states into a word.
inline std::uint32_t pack_plane(const State* states, int plane) {
  std::uint32_t bits = 0;
  for (int i = 0; i < 32; i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, states + i, 8);
    bits |= ((((eight >> plane) & 0x0101010101010101) * 0x0102040810204080) >> 56) << i;
  }
  return bits;
}

/// Sets bit `plane` in those of 32 states whose bit is set in `bits`.
inline void unpack_plane(std::uint32_t bits, int plane, State* states) {
  for (int i = 0; i < 32; i += 8) {
    const std::uint64_t spread =
        (((bits >> i) & 0xffULL) * 0x0101010101010101) & 0x8040201008040201;
    std::uint64_t eight = 0;
    std::memcpy(&eight, states + i, 8);
    eight |= (((spread + 0x7f7f7f7f7f7f7f7f) >> 7) & 0x0101010101010101) << plane;
    std::memcpy(states + i, &eight, 8);
  }
}

}  // namespace gladder::life
