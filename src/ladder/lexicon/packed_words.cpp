#include "lexicon/packed_words.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <span>

#include "lexicon/radix_sort.h"

namespace gladder::ladder {
namespace {

/// Sorting these, and not bare ids, keeps most comparisons within the cache.
struct SortEntry {
  std::uint64_t first_limb;
  WordId id;
};

/// Sorts by a key of so many bits, with scratch space from the budget.
template <class Item, class KeyOf>
void sort_by_key(LargeVector<Item>& items, std::size_t bits, KeyOf key_of, ReadBudget& budget) {
  if (std::ranges::is_sorted(items, {}, key_of)) return;
  budget.require_room(static_cast<double>(items.size() * sizeof(Item)));
  radix_sort(std::span(items), LargeVector<Item>(items.size()).data(), bits, key_of);
}

/// Equal words keep the order in which they were listed.
LargeVector<SortEntry> sorted_order(const WordGroup& group, std::size_t bits, ReadBudget& budget) {
  LargeVector<SortEntry> order(group.count);
  for (WordId at = 0; at < group.count; ++at) order[at] = {group.limbs[at * group.stride], at};
  sort_by_key(order, bits, [](const SortEntry& entry) { return entry.first_limb; }, budget);
  if (group.stride == 1) return order;

  for (auto run = order.begin(); run != order.end();) {
    const auto end = std::find_if(run, order.end(), [&](const SortEntry& entry) {
      return entry.first_limb != run->first_limb;
    });
    std::sort(run, end, [&](const SortEntry& a, const SortEntry& b) {
      budget.note_progress(1);
      const auto later = compare_packed(group.limbs_of(a.id), group.limbs_of(b.id), group.stride);
      return later == 0 ? a.id < b.id : later < 0;
    });
    run = end;
  }
  return order;
}

/// A word of one limb that comes with a count. One that counts once is just its limb.
struct Tally {
  std::uint64_t limb;
  std::uint64_t count;
};

Tally as_tally(std::uint64_t limb) { return {limb, 1}; }
Tally as_tally(Tally tally) { return tally; }

/// The quick way to merge words of one limb that have counts and nothing else. Which side comes
/// next is unpredictable, so it is chosen without a branch.
template <class Item>
PackedWords merge_tallies(WordGroup& sorted, LargeVector<Item> more, std::size_t bits,
                          ReadBudget& budget) {
  sort_by_key(more, bits, [](const Item& item) { return as_tally(item).limb; }, budget);
  PackedWords merged(budget.context().memory);
  merged.make_room(sorted.count + more.size(), 1, {.counts = true}, budget.subject());
  std::size_t size = 0;
  Tally last{};
  const auto put = [&, limbs = merged.limbs.data(), counts = merged.counts.data()](Tally tally) {
    const bool is_same = (size > 0) & (tally.limb == last.limb);
    last = {tally.limb, std::min(tally.count + last.count * is_same, kTooManyReads)};
    size += !is_same;
    limbs[size - 1] = last.limb;
    counts[size - 1] = last.count;
  };
  const WordGroup old = sorted;
  std::size_t at = 0;
  auto next = more.cbegin();
  for (const auto end = more.cend(); at < old.count && next != end;) {
    const Tally tally = as_tally(*next);
    const bool is_old = old.limbs[at] <= tally.limb;
    put({std::min(old.limbs[at], tally.limb), old.counts[at] * is_old + tally.count * !is_old});
    at += is_old;
    next += !is_old;
  }
  for (; at < old.count; ++at) put({old.limbs[at], old.counts[at]});
  for (; next != more.cend(); ++next) put(as_tally(*next));
  merged.show_in(sorted, size);
  return merged;
}

}  // namespace

void PackedWords::make_room(std::size_t count, std::size_t stride, Columns columns,
                            std::string_view subject) {
  const std::size_t each = (stride + (columns.counts ? 1 : 0)) * sizeof(std::uint64_t) +
                           (columns.frequencies ? sizeof(float) : 0) +
                           (columns.spellings ? sizeof(std::size_t) : 0);
  memory.resize(static_cast<double>(count * each), subject);
  limbs.resize(count * stride);
  frequencies.resize(columns.frequencies ? count : 0);
  counts.resize(columns.counts ? count : 0);
  spellings.resize(columns.spellings ? count : 0);
}

void PackedWords::show_in(WordGroup& group, std::size_t count) const {
  group.count = count;
  group.limbs = limbs.data();
  group.frequencies = frequencies.empty() ? nullptr : frequencies.data();
  group.counts = counts.empty() ? nullptr : counts.data();
  group.spellings = spellings.empty() ? nullptr : spellings.data();
}

PackedWords repack(WordGroup& group, const Alphabet& own, const Alphabet& wider,
                   ReadBudget& budget) {
  // Graphemes have other numbers in the wider alphabet. Unpacking through this one gives those.
  Letters renumbered;
  for (const char32_t& letter : own.letters()) renumbered += wider.split(own.join({&letter, 1}));
  const Alphabet unpacker(std::move(renumbered));

  const std::size_t stride = wider.limbs_for(group.length);
  PackedWords words(budget.context().memory);
  words.make_room(group.count, stride, {}, budget.subject());
  Letters letters(group.length, 0);
  for (WordId at = 0; at < group.count; ++at) {
    budget.note_progress(group.length);
    unpacker.unpack(group.limbs + at * group.stride, group.length, letters.data());
    wider.pack(std::u32string_view(letters), &words.limbs[at * stride]);
  }
  group.stride = stride;
  group.limbs = words.limbs.data();
  return words;
}

float to_stored_frequency(double frequency) {
  return static_cast<float>(std::min<double>(frequency, std::numeric_limits<float>::max()));
}

PackedWords WordMerger::merge(WordGroup& sorted, const WordGroup& more, PackedWords words) {
  const std::size_t stride = more.stride;
  const std::size_t bits = std::min(more.length, alphabet.letters_per_limb()) * alphabet.bits();
  const bool is_bare = stride == 1 && !columns.frequencies && !columns.spellings;
  if (is_bare && columns.counts) {
    if (more.counts == nullptr) return merge_tallies(sorted, std::move(words.limbs), bits, budget);
    budget.require_room(static_cast<double>(more.count * sizeof(Tally)));
    LargeVector<Tally> tallies(more.count);
    for (WordId id = 0; id < more.count; ++id) tallies[id] = {more.limbs[id], more.counts[id]};
    words.limbs = LargeVector<std::uint64_t>();  // Their part of the budget now covers the tallies.
    words.counts = LargeVector<std::uint64_t>();
    return merge_tallies(sorted, std::move(tallies), bits, budget);
  }
  if (is_bare && sorted.count == 0) {
    LargeVector<std::uint64_t>& keys = words.limbs;
    sort_by_key(keys, bits, std::identity(), budget);
    const auto twin = std::ranges::adjacent_find(keys);
    if (twin != keys.end()) duplicate = {*twin};
    words.show_in(sorted, std::unique(twin, keys.end()) - keys.begin());
    return words;
  }

  Reservation scratch(budget.context().memory);
  scratch.resize(static_cast<double>(more.count * sizeof(SortEntry)), budget.subject());
  const LargeVector<SortEntry> order = sorted_order(more, bits, budget);
  PackedWords merged(budget.context().memory);
  merged.make_room(sorted.count + more.count, stride, columns, budget.subject());
  std::size_t size = 0;
  WordId next = 0;
  for (const auto [first_limb, id] : order) {
    const std::uint64_t* const word = more.limbs_of(id);
    const auto compared_with = [&, first = first_limb](const std::uint64_t* other) {
      return compare_packed(stride == 1 ? &first : word, other, stride);
    };
    while (next < sorted.count && compared_with(sorted.limbs_of(next)) >= 0) {
      merged.set(size++, sorted, next++);
    }
    if (size == 0 || compared_with(&merged.limbs[(size - 1) * stride]) != 0) {
      merged.set(size++, more, id);
      continue;
    }
    if (duplicate.empty()) duplicate.assign(word, word + stride);
    const std::size_t last = size - 1;
    if (columns.counts) {
      merged.counts[last] = std::min(merged.counts[last] + more.count_of(id), kTooManyReads);
    }
    if (more.frequencies != nullptr) {
      merged.frequencies[last] =
          to_stored_frequency(double{merged.frequencies[last]} + more.frequencies[id]);
    }
    if (columns.spellings && gives_way(merged.spellings[last])) {
      const std::size_t spelling = more.spellings != nullptr ? more.spellings[id] : 0;
      if (!gives_way(spelling)) merged.spellings[last] = spelling;
    }
  }
  while (next < sorted.count) merged.set(size++, sorted, next++);
  merged.show_in(sorted, size);
  return merged;
}

}  // namespace gladder::ladder
