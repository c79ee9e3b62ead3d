#include "engine/hash/record_table.h"

#include <bit>
#include <cstring>

namespace gladder::life {

void Marks::prepare_ranks() {
  ranks_.clear();
  ranks_.reserve(words_.size());
  std::uint32_t before = 0;
  for (const std::uint64_t word : words_) {
    ranks_.push_back(before);
    before += count_ones(word);
  }
}

void RecordTable::set_capacity(std::size_t records) {
  // Whatever lies past the last record is dropped, so that an unused index reads as zeros.
  capacity_ = 0;
  const std::size_t used_bytes = size() * record_words_ * 8;
  records_.resize(used_bytes);
  std::memset(records_.as<char>() + used_bytes, 0, records_.size() - used_bytes);
  records_.resize(records * record_words_ * 8);

  slot_count_ = std::min<std::size_t>(kSlotsPerRecord * records, UINT32_MAX);
  const std::size_t slot_bytes = (slot_count_ + kSpareSlots) * 4;
  slots_.resize(slot_bytes);
  index_mask_ = static_cast<std::uint32_t>(std::bit_ceil(records) - 1);

  constexpr std::size_t kBytesInItem = std::size_t{2} << 20;
  threads_.for_each((slot_bytes - 1) / kBytesInItem + 1, [&](std::size_t item, int /*worker*/) {
    const std::size_t start = item * kBytesInItem;
    std::fill_n(slots_.as<char>() + start, std::min(kBytesInItem, slot_bytes - start), 0);
  });
  constexpr std::size_t kRecordsInItem = 1 << 15;
  const std::size_t items = size() / kRecordsInItem + 1;
  threads_.for_each(items, [&](std::size_t item, int /*worker*/) {
    fill_slots(item * kRecordsInItem, std::min(size(), (item + 1) * kRecordsInItem),
               items > 1 && threads_.count() > 1);
  });
  capacity_ = records;
}

void RecordTable::fill_slots(std::uint32_t first, std::uint32_t end, bool shared) {
  for (; first < end; first += kGroup) {
    const auto count = std::min<std::uint32_t>(kGroup, end - first);
    std::uint64_t hashes[kGroup];
    for (std::uint32_t i = 0; i < count; ++i) {
      hashes[i] = hash_of(record(first + i), key_words_);
      __builtin_prefetch(home_of(hashes[i]), 1);
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      if (is_zero(record(first + i), key_words_)) continue;
      const std::uint32_t entry =
          (static_cast<std::uint32_t>(hashes[i]) & ~index_mask_) | (first + i);
      std::uint32_t* slot = home_of(hashes[i]);
      if (shared) {
        for (std::uint32_t empty = 0; !std::atomic_ref(*slot).compare_exchange_strong(empty, entry);
             empty = 0)
          ++slot;
      } else {
        while (*slot != 0) ++slot;
        *slot = entry;
      }
    }
  }
}

}  // namespace gladder::life
