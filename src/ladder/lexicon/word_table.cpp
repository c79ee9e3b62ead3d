#include "lexicon/word_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>

#include "language/graphemes.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr char32_t kFirstGrapheme = kNotUtf8 + 1;

WordId find_short(const WordGroup& group, std::uint64_t key) {
  // A binary search without branches, since the processor could not predict their outcomes.
  const std::uint64_t* base = group.limbs;
  for (std::size_t size = group.count; size > 1; size -= size / 2) {
    base += base[size / 2] <= key ? size / 2 : 0;
  }
  return *base == key ? group.first + static_cast<WordId>(base - group.limbs) : kNoWord;
}

WordId find_long(const WordGroup& group, const std::vector<std::uint64_t>& key) {
  const auto order = [&](WordId id) {
    return compare_packed(group.limbs_of(id), key.data(), group.stride);
  };
  const auto ids = std::views::iota(group.first, group.end());
  const auto found = std::ranges::partition_point(ids, [&](WordId id) { return order(id) < 0; });
  return found != ids.end() && order(*found) == 0 ? *found : kNoWord;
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

Alphabet::Alphabet(Letters letters)
    : letters_(std::move(letters)),
      bits_(std::bit_width(std::max<std::size_t>(letters_.size(), 2) - 1)),
      letters_per_limb_(64 / bits_) {
  byte_codes_.fill(kAbsent);
  for (std::uint32_t code = 0; code < letters_.size() && letters_[code] < 0x80; ++code) {
    byte_codes_[letters_[code]] = code;
  }
}

Alphabet Alphabet::of_graphemes(std::vector<std::string> graphemes) {
  Letters letters(graphemes.size(), 0);
  std::iota(letters.begin(), letters.end(), kFirstGrapheme);
  Alphabet alphabet(std::move(letters));
  alphabet.graphemes_ = std::make_shared<const std::vector<std::string>>(std::move(graphemes));
  return alphabet;
}

Alphabet Alphabet::joined_with(const Alphabet& other) const {
  const auto both = [](const auto& own, const auto& others) {
    std::decay_t<decltype(own)> all;
    std::ranges::set_union(own, others, std::back_inserter(all));
    return all;
  };
  return graphemes_ ? of_graphemes(both(*graphemes_, *other.graphemes_))
                    : Alphabet(both(letters_, other.letters_));
}

Letters Alphabet::split(std::string_view key, std::vector<std::string>& strangers) const {
  if (!graphemes_) return code_points_of(key);
  Letters letters;
  for (const std::string_view piece : graphemes_of(key)) {
    const auto own = std::ranges::lower_bound(*graphemes_, piece);
    std::size_t number = own - graphemes_->begin();
    if (own == graphemes_->end() || *own != piece) {
      const std::size_t place = std::ranges::find(strangers, piece) - strangers.begin();
      if (place == strangers.size()) strangers.emplace_back(piece);
      number = graphemes_->size() + place;
    }
    letters += static_cast<char32_t>(kFirstGrapheme + number);
  }
  return letters;
}

Letters Alphabet::split(std::string_view key) const {
  std::vector<std::string> strangers;
  return split(key, strangers);
}

std::string Alphabet::join(std::u32string_view letters) const {
  if (!graphemes_) return to_utf8(letters);
  std::string key;
  for (const char32_t letter : letters) key += (*graphemes_)[letter - kFirstGrapheme];
  return key;
}

std::vector<std::string_view> Alphabet::pieces(std::string_view word) const {
  if (graphemes_) return graphemes_of(word);
  std::vector<std::string_view> found;
  while (!word.empty()) {
    const std::string_view rest = word;
    take_code_point(word);
    found.push_back(rest.substr(0, rest.size() - word.size()));
  }
  return found;
}

std::size_t Alphabet::length_of(std::string_view key) const {
  return gladder::is_ascii(key) ? key.size() : split(key).size();
}

std::uint32_t Alphabet::search(char32_t letter) const {
  const auto found = std::ranges::lower_bound(letters_, letter);
  return found != letters_.end() && *found == letter ? found - letters_.begin() : kAbsent;
}

const WordGroup* WordTable::group_with_length(std::size_t length) const {
  const auto found = std::ranges::lower_bound(groups, length, {}, &WordGroup::length);
  return found != groups.end() && found->length == length ? &*found : nullptr;
}

WordId WordTable::checked_id(std::size_t index) const {
  if (index < size()) return static_cast<WordId>(index);
  throw InputError(fmt::format("there is no word {} in a list of {}", index, size()));
}

std::string WordTable::key(std::string_view word) const {
  return speller ? speller->key(trim(word)) : std::string(word);
}

std::string WordTable::key(WordId id) const {
  if (!alphabet.is_ascii()) {
    Letters letters;
    read(id, letters);
    return alphabet.join(letters);
  }
  const WordGroup& group = group_of(id);
  std::string text(group.length, '\0');
  alphabet.unpack(group.limbs_of(id), group.length, text.data());
  return text;
}

WordId WordTable::find(std::string_view key) const {
  return is_ascii(key) && !alphabet.has_graphemes() ? find_word(*this, key)
                                                    : find(alphabet.split(key));
}

WordId WordTable::find(std::u32string_view key) const { return find_word(*this, key); }

std::string WordTable::shown(WordId id) const {
  if (spellings != nullptr) {
    const WordGroup& group = group_of(id);
    const std::size_t start = group.spellings != nullptr ? group.spellings[id - group.first] : 0;
    if (start > 0) return spellings + start;
  }
  if (is_in_capitals) return upper_case(key(id));
  return speller && !alphabet.is_ascii() ? speller->with_final_form(key(id)) : key(id);
}

std::string WordTable::shown(std::string key) const {
  const WordId id = spellings != nullptr || is_in_capitals ? find(key) : kNoWord;
  if (id != kNoWord) return shown(id);
  return speller ? speller->with_final_form(std::move(key)) : key;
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
