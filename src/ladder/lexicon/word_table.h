#pragma once

// How words are stored. Letters are numbered in code-point order and packed into 64-bit limbs,
// first letter highest, in as few bits as the alphabet allows: 5 for English, 2 for DNA. Comparing
// limbs then compares words, and nearly every word is a single integer. Words of one length lie
// together, sorted, so a word's id is its position and looking one up is a binary search.
//
// What is packed is a word's *key*: its letters with case, final forms and perhaps accents folded
// away. Searches compare keys, and results give the *shown* form.

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/ladder/lexicon.h"
#include "language/speller.h"

namespace gladder::ladder {

using WordId = std::uint32_t;
inline constexpr WordId kNoWord = UINT32_MAX;

/// Counts stop here, where JSON's numbers stop being exact. A job refuses so many.
inline constexpr std::uint64_t kTooManyReads = std::uint64_t{1} << 53;

class Alphabet {
 public:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  /// `letters` are sorted and distinct.
  explicit Alphabet(Letters letters = {});
  /// The letters are these grapheme clusters, sorted and distinct. Numbers past Unicode stand for
  /// them.
  [[nodiscard]] static Alphabet of_graphemes(std::vector<std::string> graphemes);

  /// The letters of both. Either both are of graphemes, or neither is.
  [[nodiscard]] Alphabet joined_with(const Alphabet& other) const;

  /// A grapheme that the alphabet lacks gets a number by its place in `strangers`, so two words
  /// that are to be compared must share that list. Throws InputError unless `key` is UTF-8.
  [[nodiscard]] Letters split(std::string_view key, std::vector<std::string>& strangers) const;
  [[nodiscard]] Letters split(std::string_view key) const;
  /// The inverse of `split`, for letters of the alphabet.
  [[nodiscard]] std::string join(std::u32string_view letters) const;
  /// The text of each letter of `word`.
  [[nodiscard]] std::vector<std::string_view> pieces(std::string_view word) const;
  [[nodiscard]] std::size_t length_of(std::string_view key) const;

  [[nodiscard]] const Letters& letters() const { return letters_; }
  [[nodiscard]] unsigned bits() const { return bits_; }
  [[nodiscard]] std::uint64_t mask() const { return (std::uint64_t{1} << bits_) - 1; }
  [[nodiscard]] std::size_t letters_per_limb() const { return letters_per_limb_; }
  [[nodiscard]] std::size_t limbs_for(std::size_t length) const {
    return length <= letters_per_limb_ ? 1 : (length - 1) / letters_per_limb_ + 1;
  }
  [[nodiscard]] bool is_ascii() const { return letters_.empty() || letters_.back() < 0x80; }
  [[nodiscard]] bool has_graphemes() const { return graphemes_ != nullptr; }

  [[nodiscard]] std::uint32_t code_of(char32_t letter) const {
    return letter < 0x80 ? byte_codes_[letter] : search(letter);
  }
  /// A byte beyond ASCII is no letter.
  [[nodiscard]] std::uint32_t code_of(char byte) const {
    return byte_codes_[static_cast<unsigned char>(byte)];
  }

  /// Packs `word` into `limbs_for` limbs. Returns false if a letter is not in the alphabet.
  template <class Char>
  bool pack(std::basic_string_view<Char> word, std::uint64_t* limbs) const {
    std::uint32_t all_codes = 0;
    do {
      const auto piece = word.substr(0, letters_per_limb_);
      std::uint64_t limb = 0;
      std::size_t at = piece.size() % 2;
      if (at == 1) all_codes |= limb = code_of(piece[0]);
      // Two letters at a time, to halve the chain of shifts.
      for (; at < piece.size(); at += 2) {
        const std::uint32_t high = code_of(piece[at]);
        const std::uint32_t low = code_of(piece[at + 1]);
        all_codes |= high | low;
        limb = (limb << (2 * bits_)) | (std::uint64_t{high} << bits_) | low;
      }
      *limbs++ = limb;
      word.remove_prefix(piece.size());
    } while (!word.empty());
    return all_codes != kAbsent;
  }

  /// The inverse of `pack`.
  template <class Char>
  void unpack(const std::uint64_t* limbs, std::size_t length, Char* word) const {
    // Local copies stay in registers. Members would be reloaded after each store through `char*`.
    const char32_t* const letters = letters_.data();
    const unsigned bits = bits_;
    const std::uint64_t low = mask();
    for (std::size_t start = 0; start < length; start += letters_per_limb_) {
      std::uint64_t limb = *limbs++;
      for (std::size_t at = std::min(length, start + letters_per_limb_); at > start;
           limb >>= bits) {
        word[--at] = static_cast<Char>(letters[limb & low]);
      }
    }
  }

  /// The code of one letter of a packed word.
  [[nodiscard]] std::uint32_t code_at(const std::uint64_t* limbs, std::size_t length,
                                      std::size_t position) const {
    const std::size_t limb = position / letters_per_limb_;
    const std::size_t end = std::min(length, (limb + 1) * letters_per_limb_);
    return limbs[limb] >> ((end - 1 - position) * bits_) & mask();
  }

 private:
  [[nodiscard]] std::uint32_t search(char32_t letter) const;

  Letters letters_;
  std::shared_ptr<const std::vector<std::string>> graphemes_;
  unsigned bits_;
  std::size_t letters_per_limb_;
  std::array<std::uint32_t, 256> byte_codes_{};
};

/// Compares two words of one length and alphabet, in code-point order.
[[nodiscard]] inline std::strong_ordering compare_packed(const std::uint64_t* a,
                                                         const std::uint64_t* b,
                                                         std::size_t limbs) {
  return limbs == 1 ? *a <=> *b
                    : std::lexicographical_compare_three_way(a, a + limbs, b, b + limbs);
}

/// The words of one length, whose ids run from `first` to `first + count`.
struct WordGroup {
  std::size_t length = 0;
  std::size_t stride = 1;  // Limbs in a word.
  WordId first = 0;
  WordId count = 0;
  const std::uint64_t* limbs = nullptr;
  const float* frequencies = nullptr;  // Null if the list has none.
  /// Where each word starts in `WordTable::spellings`, or 0 if its key says how to show it.
  /// Null if that holds for all.
  const std::size_t* spellings = nullptr;
  const std::uint64_t* counts = nullptr;  // Of reads. Null if each word counts once.

  [[nodiscard]] WordId end() const { return first + count; }
  [[nodiscard]] const std::uint64_t* limbs_of(WordId id) const {
    return limbs + (id - first) * stride;
  }
  [[nodiscard]] std::uint64_t count_of(WordId id) const {
    return counts != nullptr ? counts[id - first] : 1;
  }
  [[gnu::always_inline]] void prefetch_count(WordId id) const {
    if (counts != nullptr) __builtin_prefetch(&counts[id - first]);
  }
};

struct WordTable {
  Alphabet alphabet;
  std::vector<WordGroup> groups;        // By rising length; none is empty.
  std::shared_ptr<const void> storage;  // What the groups point into, unless that is static.
  const char* spellings = nullptr;      // Each ends in a null byte.
  bool is_in_capitals = false;          // Whether that is how a word without a spelling is shown.
  std::optional<Speller> speller;       // Nullopt if words are taken verbatim.
  std::vector<std::string> withheld;    // Sorted keys that are left out, but may end a ladder.
  std::vector<std::string> clashes;     // Sorted keys that a sample sheet gives to two samples.
  std::vector<Skipped> skipped;
  std::vector<Note> notes;
  std::string encoding;  // As in `ListOptions`, for the lists that go with this one.
  std::string column;

  [[nodiscard]] WordId size() const { return groups.empty() ? 0 : groups.back().end(); }
  /// Whether it is known to be in another language than English.
  [[nodiscard]] bool is_foreign() const {
    return speller && speller->language && !speller->language->is_english();
  }
  /// Null if no word has that length.
  [[nodiscard]] const WordGroup* group_with_length(std::size_t length) const;
  [[nodiscard]] const WordGroup& group_of(WordId id) const {
    if (id < groups.front().end()) return groups.front();  // DNA mostly has just one.
    return *std::ranges::upper_bound(groups, id, {}, &WordGroup::end);
  }
  [[nodiscard]] std::uint64_t count_of(WordId id) const { return group_of(id).count_of(id); }
  /// Throws InputError unless `index` is below `size()`.
  [[nodiscard]] WordId checked_id(std::size_t index) const;

  /// The key of a word as someone typed it.
  [[nodiscard]] std::string key(std::string_view word) const;
  [[nodiscard]] std::string key(WordId id) const;
  /// The id of a key, or `kNoWord`.
  [[nodiscard]] WordId find(std::string_view key) const;
  [[nodiscard]] WordId find(std::u32string_view key) const;
  [[nodiscard]] bool withholds(std::string_view key) const {
    return std::ranges::binary_search(withheld, key);
  }

  [[nodiscard]] std::string shown(WordId id) const;
  /// The key need not be listed.
  [[nodiscard]] std::string shown(std::string key) const;
  /// Replaces `word`, reusing its memory.
  void read(WordId id, Letters& word) const;
  [[nodiscard]] float frequency(WordId id) const;
};

}  // namespace gladder::ladder
