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
  explicit GroupStorage(const MemoryBudget& budget) : memory(budget) {}

  Reservation memory;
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
std::vector<std::uint64_t> sort_records(GroupStorage& words, std::size_t stride,
                                        ReadBudget& budget) {
  const auto limbs = [&](WordId i) { return std::span(&words.limbs[i * stride], stride); };
  std::vector<WordId> order(words.limbs.size() / stride);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](WordId a, WordId b) {
    budget.note_progress(1);
    return std::ranges::lexicographical_compare(limbs(a), limbs(b));
  });

  GroupStorage sorted(budget.context().memory);
  sorted.limbs.reserve(words.limbs.size());
  sorted.frequencies.reserve(words.frequencies.size());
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
  words.limbs = std::move(sorted.limbs);
  words.frequencies = std::move(sorted.frequencies);
  return duplicate;
}

}  // namespace

TableBuilder::Bucket& TableBuilder::bucket_for(std::size_t length) {
  return length < short_buckets_.size() ? short_buckets_[length] : long_buckets_[length];
}

// g++ does not inline the append by itself, which costs a twentieth of `find_ladders`.
[[gnu::flatten]] void TableBuilder::add(std::string_view word, double frequency) {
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

  Bucket& bucket = bucket_for(length);
  budget_.claim_append(bucket.text, word.size());
  bucket.text += word;
  if (frequency > 0) {
    budget_.claim_append(bucket.frequencies, bucket.count + 1 - bucket.frequencies.size());
    bucket.frequencies.resize(bucket.count);
    bucket.frequencies.push_back(to_float(frequency));
    has_frequencies_ = true;
  }
  ++bucket.count;
}

Alphabet TableBuilder::alphabet() const {
  Letters letters;
  for (char32_t letter = 0; letter < std::max<std::size_t>(0x80, wide_letters_seen_.size());
       ++letter) {
    if (letter < 0x80 ? bytes_seen_[letter] : wide_letters_seen_[letter]) letters += letter;
  }
  return Alphabet(std::move(letters));
}

WordTable TableBuilder::finish() && {
  WordTable table;
  table.alphabet = alphabet();
  const auto storage = std::make_shared<std::deque<GroupStorage>>();
  table.storage = storage;
  Skipped duplicates{Skipped::Reason::duplicate, 0, ""};

  const auto add_group = [&](std::size_t length, Bucket& bucket) {
    if (bucket.count == 0) return;
    if (table.size() + bucket.count > kMaxWords) {
      throw LimitError(fmt::format("a list may have at most {} words", kMaxWords));
    }
    WordGroup group{length, table.alphabet.limbs_for(length), table.size(),
                    static_cast<WordId>(bucket.count)};
    // Room for the packed words twice, for sorting, and for non-ASCII text as code points.
    const bool is_wide = bucket.text.size() != bucket.count * length;
    const std::size_t packed = group.stride * sizeof(std::uint64_t) + (has_frequencies_ ? 4 : 0);
    const std::size_t scratch =
        packed + 2 * sizeof(WordId) + (is_wide ? length * sizeof(char32_t) : 0);
    GroupStorage& words = storage->emplace_back(budget_.context().memory);
    words.memory.resize(static_cast<double>(bucket.count * (packed + scratch)), budget_.subject());
    const auto text_bytes = static_cast<double>(bucket.text.size());
    budget_.note_progress(bucket.text.size());
    words.limbs = pack_words(table.alphabet, group, std::string(std::move(bucket.text)));
    words.frequencies = std::move(bucket.frequencies);
    words.frequencies.resize(has_frequencies_ ? bucket.count : 0);

    const std::vector<std::uint64_t> duplicate =
        group.stride == 1 && !has_frequencies_
            ? sort_keys(words.limbs, length * table.alphabet.bits())
            : sort_records(words, group.stride, budget_);
    words.memory.assign(bucket.count * packed);
    budget_.release(text_bytes);
    group.count = words.limbs.size() / group.stride;
    group.limbs = words.limbs.data();
    group.frequencies = has_frequencies_ ? words.frequencies.data() : nullptr;
    table.groups.push_back(group);

    if (!duplicate.empty() && duplicates.count == 0) {
      Letters letters(length, 0);
      table.alphabet.unpack(duplicate.data(), length, letters.data());
      duplicates.example = to_utf8(letters);
    }
    duplicates.count += bucket.count - group.count;
  };
  for (std::size_t length = 0; length < short_buckets_.size(); ++length) {
    add_group(length, short_buckets_[length]);
  }
  for (auto& [length, bucket] : long_buckets_) add_group(length, bucket);

  if (duplicates.count > 0) table.skipped.push_back(std::move(duplicates));
  return table;
}

}  // namespace gladder::ladder
