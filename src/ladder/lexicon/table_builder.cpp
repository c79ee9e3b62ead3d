#include "lexicon/table_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <limits>
#include <numeric>

#include "gladder/error.h"
#include "lexicon/radix_sort.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kMaxWords = std::size_t{1} << 31;

struct GroupStorage {
  std::vector<std::uint64_t> limbs;
  std::vector<float> frequencies;
};

float to_float(double frequency) {
  return static_cast<float>(std::min<double>(frequency, std::numeric_limits<float>::max()));
}

std::vector<std::uint64_t> pack_words(const Alphabet& alphabet, const WordGroup& group,
                                      std::string_view text) {
  std::vector<std::uint64_t> limbs(group.count * group.stride);
  const auto pack_all = [&](auto letters) {
    for (std::size_t i = 0; i < group.count; ++i) {
      alphabet.pack(letters.substr(i * group.length, group.length), &limbs[i * group.stride]);
    }
  };
  if (text.size() == group.count * group.length) {
    pack_all(text);
  } else {
    pack_all(std::u32string_view(letters_of(text)));
  }
  return limbs;
}

/// Sorts one-limb words that have no frequencies. Returns one that was there twice, if any was.
std::vector<std::uint64_t> sort_keys(std::vector<std::uint64_t>& keys, unsigned bits) {
  if (!std::ranges::is_sorted(keys)) {
    radix_sort(keys, std::make_unique_for_overwrite<std::uint64_t[]>(keys.size()).get(), bits);
  }
  const auto twin = std::ranges::adjacent_find(keys);
  if (twin == keys.end()) return {};
  std::vector<std::uint64_t> duplicate = {*twin};
  keys.erase(std::unique(twin, keys.end()), keys.end());
  return duplicate;
}

/// As `sort_keys`, for any words.
std::vector<std::uint64_t> sort_records(GroupStorage& words, std::size_t stride) {
  const auto limbs = [&](WordId i) { return std::span(&words.limbs[i * stride], stride); };
  std::vector<WordId> order(words.limbs.size() / stride);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::ranges::lexicographical_compare, limbs);

  GroupStorage sorted;
  std::vector<std::uint64_t> duplicate;
  for (std::size_t at = 0; at < order.size(); ++at) {
    const auto word = limbs(order[at]);
    const bool repeated = at > 0 && std::ranges::equal(word, limbs(order[at - 1]));
    if (!repeated) sorted.limbs.insert(sorted.limbs.end(), word.begin(), word.end());
    if (repeated && duplicate.empty()) duplicate.assign(word.begin(), word.end());
    if (words.frequencies.empty()) continue;
    if (!repeated) sorted.frequencies.push_back(0);
    float& total = sorted.frequencies.back();
    total = to_float(double{total} + words.frequencies[order[at]]);
  }
  words = std::move(sorted);
  return duplicate;
}

}  // namespace

TableBuilder::Pile& TableBuilder::pile_for(std::size_t length) {
  return length < short_piles_.size() ? short_piles_[length] : long_piles_[length];
}

void TableBuilder::add(std::string_view word, double frequency) {
  unsigned char all_bits = 0;
  for (const unsigned char byte : word) {
    bytes_seen_[byte] = true;
    all_bits |= byte;
  }
  std::size_t length = word.size();
  if (all_bits >= 0x80) {
    const Letters letters = letters_of(word);
    length = letters.size();
    for (const char32_t letter : letters) {
      if (letter >= wide_letters_seen_.size()) wide_letters_seen_.resize(letter + 1);
      wide_letters_seen_[letter] = true;
    }
  }

  Pile& pile = pile_for(length);
  pile.text += word;
  if (frequency > 0) {
    pile.frequencies.resize(pile.count);
    pile.frequencies.push_back(to_float(frequency));
    has_frequencies_ = true;
  }
  ++pile.count;
}

Alphabet TableBuilder::alphabet() const {
  Letters letters;
  for (char32_t letter = 0; letter < std::max<std::size_t>(0x80, wide_letters_seen_.size());
       ++letter) {
    if (letter < 0x80 ? bytes_seen_[letter] : wide_letters_seen_[letter]) letters += letter;
  }
  return Alphabet(std::move(letters));
}

WordTable TableBuilder::finish(const ReadBudget& budget) && {
  WordTable table;
  table.alphabet = alphabet();
  const auto storage = std::make_shared<std::deque<GroupStorage>>();
  table.storage = storage;
  Skipped duplicates{Skipped::Reason::duplicate, 0, ""};

  const auto add_group = [&](std::size_t length, Pile& pile) {
    if (pile.count == 0) return;
    if (table.size() + pile.count > kMaxWords) {
      throw LimitError(fmt::format("a list may have at most {} words", kMaxWords));
    }
    WordGroup group{length, table.alphabet.limbs_for(length), table.size(),
                    static_cast<WordId>(pile.count)};
    // Room for the packed words twice, for sorting, and for non-ASCII text as code points.
    const bool is_wide = pile.text.size() != pile.count * length;
    budget.require_room(static_cast<double>(
        pile.count * (2 * group.stride * sizeof(std::uint64_t) + (has_frequencies_ ? 16 : 0) +
                      (is_wide ? length * sizeof(char32_t) : 0))));
    GroupStorage& words = storage->emplace_back();
    words.limbs = pack_words(table.alphabet, group, std::string(std::move(pile.text)));
    words.frequencies = std::move(pile.frequencies);
    words.frequencies.resize(has_frequencies_ ? pile.count : 0);

    const std::vector<std::uint64_t> duplicate =
        group.stride == 1 && !has_frequencies_
            ? sort_keys(words.limbs, length * table.alphabet.bits())
            : sort_records(words, group.stride);
    group.count = words.limbs.size() / group.stride;
    group.limbs = words.limbs.data();
    group.frequencies = has_frequencies_ ? words.frequencies.data() : nullptr;
    table.groups.push_back(group);

    if (!duplicate.empty() && duplicates.count == 0) {
      Letters letters(length, 0);
      table.alphabet.unpack(duplicate.data(), length, letters.data());
      duplicates.example = to_utf8(letters);
    }
    duplicates.count += pile.count - group.count;
  };
  for (std::size_t length = 0; length < short_piles_.size(); ++length) {
    add_group(length, short_piles_[length]);
  }
  for (auto& [length, pile] : long_piles_) add_group(length, pile);

  if (duplicates.count > 0) table.skipped.push_back(std::move(duplicates));
  return table;
}

}  // namespace gladder::ladder
