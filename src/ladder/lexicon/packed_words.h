#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "large_vector.h"
#include "lexicon/word_table.h"
#include "read_budget.h"

namespace gladder::ladder {

/// What a `WordGroup` points into. It keeps its part of the budget for as long as it lives.
struct PackedWords {
  /// Which columns there are, beside the limbs.
  struct Columns {
    bool frequencies = false;
    bool counts = false;
    bool spellings = false;
  };

  explicit PackedWords(const MemoryBudget& budget) : memory(budget) {}

  /// Makes room for `count` words, and leaves them unset. Refuses `subject` if there is none.
  void make_room(std::size_t count, std::size_t stride, Columns columns, std::string_view subject);
  /// Sets a word from one of `group`, which need not have the same columns.
  void set(std::size_t at, const WordGroup& group, WordId id);
  /// Makes `group` stand for the first `count` of these words.
  void show_in(WordGroup& group, std::size_t count) const;

  Reservation memory;
  LargeVector<std::uint64_t> limbs;
  LargeVector<float> frequencies;
  LargeVector<std::uint64_t> counts;
  LargeVector<std::size_t> spellings;
};

inline void PackedWords::set(std::size_t at, const WordGroup& group, WordId id) {
  const std::size_t index = id - group.first;
  limbs[at * group.stride] = group.limbs[index * group.stride];
  for (std::size_t limb = 1; limb < group.stride; ++limb) {
    limbs[at * group.stride + limb] = group.limbs[index * group.stride + limb];
  }
  if (!frequencies.empty()) frequencies[at] = group.frequencies ? group.frequencies[index] : 0;
  if (!counts.empty()) counts[at] = group.count_of(id);
  if (!spellings.empty()) spellings[at] = group.spellings ? group.spellings[index] : 0;
}

/// Packs the words of `group` again, in an alphabet that has all the letters of their own.
/// `group` then stands for the new limbs, which keep their order.
[[nodiscard]] PackedWords repack(WordGroup& group, const Alphabet& own, const Alphabet& wider,
                                 ReadBudget& budget);

/// `frequency`, or the greatest that can be stored.
[[nodiscard]] float to_stored_frequency(double frequency);

/// Sorts words into those that are sorted already, and adds up the duplicates.
struct WordMerger {
  const Alphabet& alphabet;
  PackedWords::Columns columns;
  /// Whether the spelling at this place gives way to a later one for which this does not hold.
  std::function<bool(std::size_t)> gives_way;
  ReadBudget& budget;
  /// The limbs of the first word that was there twice.
  std::vector<std::uint64_t> duplicate = {};

  /// `sorted` then stands for the result. `words` are those of `more`, and are used up.
  [[nodiscard]] PackedWords merge(WordGroup& sorted, const WordGroup& more, PackedWords words);
};

}  // namespace gladder::ladder
