#pragma once

#include <algorithm>
#include <cstdint>

#include "gladder/big_int.h"

namespace gladder::ladder {

/// SplitMix64's output function: consecutive inputs give unrelated outputs.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value + 1) * 0x9E3779B97F4A7C15;
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

/// Seeded draws that are the same everywhere, which the standard distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : counter_(scramble(seed)) {}

  /// Uniform from 0 to `bound` - 1: draws just enough bits, and tries again if they are too many.
  [[nodiscard]] BigInt below(const BigInt& bound) {
    constexpr std::size_t kBitsPerDraw = 62;
    const std::size_t bits = (bound - 1).bit_width();
    while (true) {
      BigInt value;
      for (std::size_t have = 0; have < bits; have += kBitsPerDraw) {
        const std::size_t more = std::min(kBitsPerDraw, bits - have);
        value = (value << more) + (scramble(counter_++) >> (64 - more));
      }
      if (value < bound) return value;
    }
  }

  [[nodiscard]] std::size_t index_below(std::size_t size) { return *below(size).to_int64(); }

 private:
  std::uint64_t counter_;
};

}  // namespace gladder::ladder
