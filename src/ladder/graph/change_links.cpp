// Finds all words that differ in one letter, in linear time, with no hash table.
//
// In sorted order, words that differ only in their last letter lie side by side. A stable counting
// sort by that letter gives the order of the words rotated by one place, in which those that differ
// only in the letter before it lie side by side. So each position costs one sequential pass.

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include "graph/moves.h"
#include "random.h"

namespace gladder::ladder {
namespace {

/// Words that fit one integer: the key is the word itself, rotated as the passes go.
template <class Integer>
struct PackedKeys {
  using Key = Integer;
  const WordGroup& group;
  unsigned bits;
  unsigned top_shift = bits * (group.length - 1);

  [[nodiscard]] Key key_of(WordId index) const { return static_cast<Key>(group.limbs[index]); }
  [[nodiscard]] std::uint32_t code(Key key, WordId, std::size_t) const {
    return key & ((Key{1} << bits) - 1);
  }
  [[nodiscard]] Key masked(Key key, std::uint32_t, std::size_t) const { return key >> bits; }
  [[nodiscard]] Key next_key(Key key, std::uint32_t code) const {
    return key >> bits | Key{code} << top_shift;
  }
  [[nodiscard]] bool confirm(WordId, WordId, std::size_t) const { return true; }
};

/// Longer words: the key is a sum with a term for each letter, so that one can be taken out.
struct HashedKeys {
  using Key = std::uint64_t;
  const WordGroup& group;
  const Alphabet& alphabet;

  [[nodiscard]] Key key_of(WordId index) const {
    Key key = 0;
    for (std::size_t at = 0; at < group.length; ++at) key += code(0, index, at) * scramble(at);
    return key;
  }
  [[nodiscard]] std::uint32_t code(Key, WordId index, std::size_t position) const {
    return alphabet.code_at(group.limbs + index * group.stride, group.length, position);
  }
  [[nodiscard]] Key masked(Key key, std::uint32_t code, std::size_t position) const {
    return key - code * scramble(position);
  }
  [[nodiscard]] Key next_key(Key key, std::uint32_t) const { return key; }
  /// Rules out a collision.
  [[nodiscard]] bool confirm(WordId a, WordId b, std::size_t position) const {
    for (std::size_t at = 0; at < group.length; ++at) {
      if (at != position && code(0, a, at) != code(0, b, at)) return false;
    }
    return true;
  }
};

template <class Keys>
void link_by_rotation(const Keys keys, std::size_t alphabet_size, Vertex first, LinkList& links,
                      const Report& report) {
  struct Entry {
    typename Keys::Key key;
    WordId index;
  };
  const WordId count = keys.group.count;
  const std::size_t length = keys.group.length;
  auto current = std::make_unique_for_overwrite<Entry[]>(count);
  auto rotated = std::make_unique_for_overwrite<Entry[]>(count);
  for (WordId index = 0; index < count; ++index) current[index] = {keys.key_of(index), index};

  constexpr WordId kBlock = 4096;
  std::vector<WordId> matches(kBlock);
  std::vector<WordId> slots(alphabet_size);
  std::vector<Vertex> clique;
  for (std::size_t position = length; position-- > 0; std::swap(current, rotated)) {
    const Entry* const entries = current.get();
    std::ranges::fill(slots, 0);
    for (WordId i = 0; i < count; ++i)
      ++slots[keys.code(entries[i].key, entries[i].index, position)];
    std::exclusive_scan(slots.begin(), slots.end(), slots.begin(), WordId{0});

    typename Keys::Key previous = 0;
    WordId clique_end = 0;
    for (WordId start = 0; start < count; start += kBlock) {
      if (start % (16 * kBlock) == kBlock) report();
      // Matches are unpredictable, so this loop notes them without branching.
      std::size_t found = 0;
      for (WordId i = start, end = std::min(count, start + kBlock); i < end; ++i) {
        const Entry entry = entries[i];
        const std::uint32_t code = keys.code(entry.key, entry.index, position);
        const auto masked = keys.masked(entry.key, code, position);
        matches[found] = i;
        found += masked == std::exchange(previous, masked);
        rotated[slots[code]++] = {keys.next_key(entry.key, code), entry.index};
      }
      for (const WordId i : std::span(matches).first(found)) {
        if (i == 0 || !keys.confirm(entries[i - 1].index, entries[i].index, position)) continue;
        if (i != clique_end) {
          links.add_clique(clique);
          clique.assign(1, first + entries[i - 1].index);
        }
        clique.push_back(first + entries[i].index);
        clique_end = i + 1;
      }
    }
  }
  links.add_clique(clique);
}

}  // namespace

double linking_bytes(const Alphabet& alphabet, const WordGroup& group) {
  return (group.length * alphabet.bits() > 32 ? 32.0 : 16.0) * group.count;
}

void link_changes(const Alphabet& alphabet, const WordGroup& group, WordId base, LinkList& links,
                  const Report& report) {
  if (group.count < 2) return;
  const auto link = [&](auto keys) {
    link_by_rotation(keys, alphabet.letters().size(), group.first - base, links, report);
  };
  if (group.stride > 1) return link(HashedKeys{group, alphabet});
  if (group.length * alphabet.bits() > 32) {
    return link(PackedKeys<std::uint64_t>{group, alphabet.bits()});
  }
  link(PackedKeys<std::uint32_t>{group, alphabet.bits()});
}

}  // namespace gladder::ladder
