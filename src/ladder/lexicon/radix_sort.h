#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <utility>

namespace gladder::ladder {

/// Copies `from` to `to` in the order of one byte of each key, and returns where each byte ends.
inline std::array<std::uint32_t, 256> distribute_by_byte(std::span<const std::uint64_t> from,
                                                         std::uint64_t* to, unsigned shift) {
  std::array<std::uint32_t, 256> next{};
  for (const std::uint64_t key : from) ++next[key >> shift & 0xFF];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::uint32_t{0});
  for (const std::uint64_t key : from) to[next[key >> shift & 0xFF]++] = key;
  return next;
}

/// Sorts keys that differ only in their low `bits`. `spare` has room for as many.
/// Keys that overflow the cache are split by their top byte first, so the other passes stay in it.
inline void radix_sort(std::span<std::uint64_t> keys, std::uint64_t* spare, unsigned bits) {
  constexpr std::size_t kFewKeys = 64;
  constexpr std::size_t kKeysInCache = std::size_t{1} << 16;
  if (keys.size() <= kFewKeys) return std::sort(keys.begin(), keys.end());

  std::span<std::uint64_t> from = keys;
  std::span<std::uint64_t> to(spare, keys.size());
  if (keys.size() > kKeysInCache && bits > 8) {
    std::size_t start = 0;
    for (const std::size_t end : distribute_by_byte(from, spare, bits - 8)) {
      radix_sort(to.subspan(start, end - start), keys.data() + start, bits - 8);
      start = end;
    }
    std::swap(from, to);
  } else {
    for (unsigned shift = 0; shift < bits; shift += 8) {
      distribute_by_byte(from, to.data(), shift);
      std::swap(from, to);
    }
  }
  if (from.data() != keys.data()) std::ranges::copy(from, keys.begin());
}

}  // namespace gladder::ladder
