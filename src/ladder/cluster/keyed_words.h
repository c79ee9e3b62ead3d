#pragma once

// Words as a search for near pairs sees them: one 64-bit key each, cut into fields of equal width.
//
// A word that fits a limb is its own key, with a letter in each field. A longer one has a *sketch*:
// its letters are dealt round the fields and hashed. Two sketches differ in no more fields than
// their words do in letters, so a search of them misses nothing, and only has to check its finds.

#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "large_vector.h"
#include "lexicon/word_table.h"

namespace gladder::ladder {

/// Where the fields of a key lie.
class KeyFields {
 public:
  KeyFields(unsigned width, std::size_t count);

  [[nodiscard]] unsigned width() const { return width_; }
  /// The top bit of each field in which `bits` has any.
  [[nodiscard]] std::uint64_t marks(std::uint64_t bits) const {
    // Adding ones to the rest of a field carries into its top bit, unless that rest is zero.
    return (((bits & rests_) + rests_) | bits) & tops_;
  }
  /// All bits of the marked fields.
  [[nodiscard]] std::uint64_t filled(std::uint64_t marks) const {
    return marks | (marks - (marks >> (width_ - 1)));
  }

 private:
  unsigned width_;
  std::uint64_t tops_ = 0;
  std::uint64_t rests_ = 0;
};

/// The Hamming distance between two packed words. Once that passes `most`, any number that does.
[[nodiscard]] inline std::size_t letters_between(const std::uint64_t* a, const std::uint64_t* b,
                                                 std::size_t limbs, const KeyFields& letters,
                                                 std::size_t most) {
  std::size_t distance = 0;
  for (std::size_t limb = 0; limb < limbs && distance <= most; ++limb) {
    distance += std::popcount(letters.marks(a[limb] ^ b[limb]));
  }
  return distance;
}

/// Some words of one length, with their keys.
class KeyedWords {
 public:
  /// A run of them. A search shuffles the words within it.
  struct Run {
    KeyedWords* words = nullptr;
    std::size_t start = 0;
    std::size_t size = 0;

    [[nodiscard]] std::span<std::uint64_t> keys() const {
      return {words->keys_.data() + start, size};
    }
    [[nodiscard]] std::span<WordId> ids() const { return {words->ids_.data() + start, size}; }
    /// Sorts the run by `width` bits of the keys, and returns where each value of those starts,
    /// and then its size.
    [[nodiscard]] std::vector<std::uint32_t> sort_by_digit(unsigned shift, unsigned width) const;
  };

  /// The words of `group` that have these ids, in this order; or else all of them.
  KeyedWords(const Alphabet& alphabet, const WordGroup& group, const Context& context,
             std::optional<std::span<const WordId>> ids = {});

  [[nodiscard]] Run run(std::size_t start, std::size_t end) { return {this, start, end - start}; }
  [[nodiscard]] Run all() { return run(0, ids_.size()); }

  [[nodiscard]] const WordGroup& group() const { return group_; }
  [[nodiscard]] bool has_sketches() const { return group_.stride > 1; }
  [[nodiscard]] const KeyFields& fields() const { return fields_; }
  /// The fields of a limb.
  [[nodiscard]] const KeyFields& letters() const { return letters_; }

 private:
  WordGroup group_;
  KeyFields letters_;
  KeyFields fields_;
  Reservation memory_;
  LargeVector<std::uint64_t> keys_;
  LargeVector<WordId> ids_;
  // A run sorts through its own part of these, so runs can be sorted side by side.
  LargeVector<std::uint64_t> spare_keys_;
  LargeVector<WordId> spare_ids_;
};

}  // namespace gladder::ladder
