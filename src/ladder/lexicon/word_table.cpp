#include "lexicon/word_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <ranges>

#include "gladder/error.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

WordId find_short(const WordGroup& group, std::uint64_t key) {
  // A binary search without branches, since the processor could not predict their outcomes.
  const std::uint64_t* base = group.limbs;
  for (std::size_t size = group.count; size > 1; size -= size / 2) {
    base += base[size / 2] <= key ? size / 2 : 0;
  }
  return *base == key ? group.first + static_cast<WordId>(base - group.limbs) : kNoWord;
}

WordId find_long(const WordGroup& group, const std::vector<std::uint64_t>& key) {
  const auto limbs = [&](WordId id) { return std::span(group.limbs_of(id), group.stride); };
  const auto ids = std::views::iota(group.first, group.end());
  const auto found = std::ranges::partition_point(
      ids, [&](WordId id) { return std::ranges::lexicographical_compare(limbs(id), key); });
  return found != ids.end() && std::ranges::equal(limbs(*found), key) ? *found : kNoWord;
}

template <class Char>
WordId find_word(const WordTable& table, std::basic_string_view<Char> word) {
  const WordGroup* group = table.group_with_length(word.size());
  if (group == nullptr) return kNoWord;
  if (group->stride == 1) {
    std::uint64_t key = 0;
    return table.alphabet.pack(word, &key) ? find_short(*group, key) : kNoWord;
  }
  std::vector<std::uint64_t> key(group->stride);
  return table.alphabet.pack(word, key.data()) ? find_long(*group, key) : kNoWord;
}

}  // namespace

Letters letters_of(std::string_view word) {
  Letters letters;
  for (std::string_view rest = word; !rest.empty();) {
    letters += take_code_point(rest);
    if (letters.back() == kNotUtf8) {
      throw InputError(fmt::format("the word '{}' is not valid UTF-8", excerpt(word)));
    }
  }
  return letters;
}

std::size_t letter_count(std::string_view word) {
  return is_ascii(word) ? word.size() : letters_of(word).size();
}

Alphabet::Alphabet(Letters letters)
    : letters_(std::move(letters)),
      bits_(std::bit_width(std::max<std::size_t>(letters_.size(), 2) - 1)),
      letters_per_limb_(64 / bits_) {
  for (char32_t letter = 0; letter < ascii_codes_.size(); ++letter) {
    ascii_codes_[letter] = search(letter);
  }
}

std::uint32_t Alphabet::search(char32_t letter) const {
  const auto found = std::ranges::lower_bound(letters_, letter);
  return found != letters_.end() && *found == letter ? found - letters_.begin() : kAbsent;
}

const WordGroup* WordTable::group_with_length(std::size_t length) const {
  const auto found = std::ranges::lower_bound(groups, length, {}, &WordGroup::length);
  return found != groups.end() && found->length == length ? &*found : nullptr;
}

const WordGroup& WordTable::group_of(WordId id) const {
  return *std::ranges::upper_bound(groups, id, {}, &WordGroup::end);
}

WordId WordTable::find(std::string_view word) const {
  return is_ascii(word) ? find_word(*this, word) : find(letters_of(word));
}

WordId WordTable::find(std::u32string_view word) const { return find_word(*this, word); }

std::string WordTable::word(WordId id) const {
  if (!alphabet.is_ascii()) {
    Letters letters;
    read(id, letters);
    return to_utf8(letters);
  }
  const WordGroup& group = group_of(id);
  std::string text(group.length, '\0');
  alphabet.unpack(group.limbs_of(id), group.length, text.data());
  return text;
}

void WordTable::read(WordId id, Letters& word) const {
  const WordGroup& group = group_of(id);
  word.resize(group.length);
  alphabet.unpack(group.limbs_of(id), group.length, word.data());
}

float WordTable::frequency(WordId id) const {
  const WordGroup& group = group_of(id);
  return group.frequencies != nullptr ? group.frequencies[id - group.first] : 0;
}

}  // namespace gladder::ladder
