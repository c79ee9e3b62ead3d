#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "cluster/keyed_words.h"

namespace gladder::ladder {

/// Compares a key with 128 others at once. For each field and each value, it has a bit for every
/// key that lacks that value there. So the differences are counted in unary, a field at a time.
class Sieve {
 public:
  static constexpr std::size_t kKeys = 128;
  /// A bit for each key. Every 64-bit processor has registers of this size.
  using Bits = std::uint64_t __attribute__((vector_size(kKeys / 8)));

  /// Only the marked fields are compared, and of a wide one only its lowest bits. Where there are
  /// many narrow ones, several count as one: that halves the work for DNA, and lets few more pass.
  Sieve(const KeyFields& fields, std::uint64_t marks, std::size_t distance) {
    const unsigned width = fields.width();
    const bool has_many = std::popcount(marks) * width >= kMostBits * (distance + 3);
    const unsigned bits = width > kMostBits ? kMostBits
                          : has_many        ? kMostBits / width * width
                                            : width;
    values_ = std::size_t{1} << bits;
    while (marks != 0) {
      const unsigned shift = std::countr_zero(marks) + 1 - width;
      shifts_[fields_++] = shift;
      marks &= (marks - 1) & ~((values_ - 1) << shift);
    }
  }

  /// At most `kKeys`.
  void load(std::span<const std::uint64_t> keys) {
    const std::size_t values = values_;
    const std::size_t fields = fields_;
    std::fill_n(lacking_.begin(), fields * values, ~Bits{});
    for (std::size_t at = 0; at < keys.size(); ++at) {
      const std::uint64_t key = keys[at];
      const Bits bit = first_keys(at + 1) ^ first_keys(at);
      Bits* lacking = lacking_.data();
#pragma GCC unroll 2
      for (std::size_t field = 0; field < fields; ++field, lacking += values) {
        lacking[(key >> shifts_[field]) & (values - 1)] ^= bit;
      }
    }
  }

  /// Those of the first `count` keys that may be within `kDistance` of `key`.
  template <std::size_t kDistance>
  [[nodiscard]] Bits near(std::uint64_t key, std::size_t count) const {
    std::array<Bits, kDistance + 1> over{};  // `over[d]` have more than d differences.
    const Bits* lacking = lacking_.data();
#pragma GCC unroll 2
    for (std::size_t field = 0; field < fields_; ++field, lacking += values_) {
      const Bits differs = lacking[(key >> shifts_[field]) & (values_ - 1)];
#pragma GCC unroll 8
      for (std::size_t d = kDistance; d > 0; --d) over[d] |= over[d - 1] & differs;
      over[0] |= differs;
    }
    return ~over[kDistance] & first_keys(count);
  }

  /// Clears the lowest bit, and returns its place.
  static std::size_t take_first(Bits& keys) {
    const std::uint64_t low = keys[0];
    const std::uint64_t high = keys[1];
    const std::uint64_t is_high = low == 0 ? 1 : 0;
    keys = Bits{low & (low - 1), high & (high - is_high)};
    return 64 * is_high + std::countr_zero(low | (high * is_high));
  }

 private:
  static constexpr unsigned kMostBits = 4;

  static Bits first_keys(std::size_t count) {
    static constexpr auto kHalves = [] {
      std::array<std::array<std::uint64_t, 2>, kKeys + 1> halves{};
      for (std::size_t at = 0; at < kKeys; ++at) {
        halves[at + 1] = halves[at];
        halves[at + 1][at / 64] |= std::uint64_t{1} << (at % 64);
      }
      return halves;
    }();
    return std::bit_cast<Bits>(kHalves[count]);
  }

  std::size_t values_;
  std::size_t fields_ = 0;
  std::array<std::uint8_t, 64> shifts_;
  std::array<Bits, (64 / kMostBits) << kMostBits> lacking_;
};

}  // namespace gladder::ladder
