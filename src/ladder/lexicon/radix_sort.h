#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

namespace gladder::ladder {

/// Copies `from` to `to` in the order of one byte of each key, and returns where each byte ends.
template <class Item, class KeyOf>
std::array<std::uint32_t, 256> distribute_by_byte(std::span<Item> from, Item* to, unsigned shift,
                                                  KeyOf key_of) {
  std::array<std::uint32_t, 256> next{};
  for (const Item& item : from) ++next[key_of(item) >> shift & 0xFF];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::uint32_t{0});
  for (const Item& item : from) to[next[key_of(item) >> shift & 0xFF]++] = item;
  return next;
}

/// A stable sort by keys that differ only in their low `bits`. `spare` has room for as many items.
/// Items that overflow the cache are split by their top byte first, so the other passes stay in it.
template <class Item, class KeyOf>
void radix_sort(std::span<Item> items, Item* spare, unsigned bits, KeyOf key_of) {
  constexpr std::size_t kFewItems = 32;
  constexpr std::size_t kItemsInCache = (std::size_t{1} << 19) / sizeof(Item);
  if (items.size() <= kFewItems) {
    for (std::size_t next = 1; next < items.size(); ++next) {
      const Item item = items[next];
      std::size_t at = next;
      for (; at > 0 && key_of(item) < key_of(items[at - 1]); --at) items[at] = items[at - 1];
      items[at] = item;
    }
    return;
  }

  std::span<Item> from = items;
  std::span<Item> to(spare, items.size());
  if (items.size() > kItemsInCache && bits > 8) {
    std::size_t start = 0;
    for (const std::size_t end : distribute_by_byte(from, spare, bits - 8, key_of)) {
      radix_sort(to.subspan(start, end - start), items.data() + start, bits - 8, key_of);
      start = end;
    }
    std::swap(from, to);
  } else {
    for (unsigned shift = 0; shift < bits; shift += 8) {
      distribute_by_byte(from, to.data(), shift, key_of);
      std::swap(from, to);
    }
  }
  if (from.data() != items.data()) std::ranges::copy(from, items.begin());
}

}  // namespace gladder::ladder
