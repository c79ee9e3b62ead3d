#include "lexicon/table_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <limits>
#include <span>
#include <utility>

#include "gladder/error.h"
#include "language/graphemes.h"
#include "lexicon/radix_sort.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kMaxWords = std::size_t{1} << 31;

struct GroupStorage {
  explicit GroupStorage(const MemoryBudget& budget) : memory(budget) {}

  /// Adds a word of another group.
  void append(const WordGroup& group, WordId id) {
    limbs.insert(limbs.end(), group.limbs_of(id), group.limbs_of(id) + group.stride);
    if (group.frequencies != nullptr) frequencies.push_back(group.frequencies[id - group.first]);
    if (group.spellings != nullptr) spellings.push_back(group.spellings[id - group.first]);
  }

  void make_room_for(const WordGroup& group) {
    limbs.reserve(group.count * group.stride);
    frequencies.reserve(group.frequencies != nullptr ? group.count : 0);
    spellings.reserve(group.spellings != nullptr ? group.count : 0);
  }

  /// Makes `group` stand for these words.
  void show_in(WordGroup& group) const {
    group.count = limbs.size() / group.stride;
    group.limbs = limbs.data();
    group.frequencies = frequencies.empty() ? nullptr : frequencies.data();
    group.spellings = spellings.empty() ? nullptr : spellings.data();
  }

  Reservation memory;
  std::vector<std::uint64_t> limbs;
  std::vector<float> frequencies;
  std::vector<std::size_t> spellings;
};

struct TableStorage {
  explicit TableStorage(const MemoryBudget& budget) : memory(budget) {}

  std::deque<GroupStorage> groups;
  Reservation memory;
  std::string spellings;
  std::shared_ptr<const void> shared;  // The table that this one was cut from.
};

std::size_t bytes_of_a_word(std::size_t stride, bool has_frequency, bool has_spelling) {
  return stride * sizeof(std::uint64_t) + (has_frequency ? sizeof(float) : 0) +
         (has_spelling ? sizeof(std::size_t) : 0);
}

float to_float(double frequency) {
  return static_cast<float>(std::min<double>(frequency, std::numeric_limits<float>::max()));
}

std::vector<std::uint64_t> pack_words(const Alphabet& alphabet, const WordGroup& group,
                                      std::string_view text, ReadBudget& budget) {
  std::vector<std::uint64_t> limbs(group.count * group.stride);
  if (text.size() == group.count * group.length) {
    for (std::size_t i = 0; i < group.count; ++i) {
      alphabet.pack(text.substr(i * group.length, group.length), &limbs[i * group.stride]);
    }
    return limbs;
  }
  Letters letters(group.length, 0);
  for (std::size_t i = 0; i < group.count; ++i) {
    budget.note_progress(group.length);
    if (alphabet.has_graphemes()) {
      const std::size_t end = text.find('\n');
      letters = alphabet.split(text.substr(0, end));
      text.remove_prefix(end + 1);
    } else {
      for (char32_t& letter : letters) letter = take_code_point(text);
    }
    alphabet.pack(std::u32string_view(letters), &limbs[i * group.stride]);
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

/// Sorting these, and not bare ids, keeps most comparisons within the cache.
struct SortEntry {
  std::uint64_t first_limb;
  WordId id;
};

/// As `sort_keys`, for any words. `group` stands for `words`.
std::vector<std::uint64_t> sort_records(GroupStorage& words, const WordGroup& group,
                                        const char* spellings, ReadBudget& budget) {
  const auto is_name = [&](std::size_t start) {
    return start > 0 && starts_with_capital(spellings + start);
  };
  const auto limbs = [&](WordId id) { return std::span(group.limbs_of(id), group.stride); };
  std::vector<SortEntry> order;
  order.reserve(group.count);
  for (WordId id = group.first; id < group.end(); ++id) order.push_back({limbs(id)[0], id});
  std::ranges::sort(order, [&](const SortEntry& a, const SortEntry& b) {
    budget.note_progress(1);
    if (a.first_limb != b.first_limb) return a.first_limb < b.first_limb;
    const auto [in_a, in_b] = std::ranges::mismatch(limbs(a.id), limbs(b.id));
    return in_a == limbs(a.id).end() ? a.id < b.id : *in_a < *in_b;
  });

  GroupStorage sorted(budget.context().memory);
  sorted.make_room_for(group);
  std::vector<std::uint64_t> duplicate;
  for (std::size_t at = 0; at < order.size(); ++at) {
    const WordId id = order[at].id;
    if (at == 0 || !std::ranges::equal(limbs(id), limbs(order[at - 1].id))) {
      sorted.append(group, id);
      continue;
    }
    if (duplicate.empty()) duplicate.assign(limbs(id).begin(), limbs(id).end());
    if (group.spellings != nullptr) {
      const std::size_t spelling = group.spellings[id - group.first];
      if (is_name(sorted.spellings.back()) && !is_name(spelling))
        sorted.spellings.back() = spelling;
    }
    if (group.frequencies == nullptr) continue;
    float& total = sorted.frequencies.back();
    total = to_float(double{total} + group.frequencies[id - group.first]);
  }
  sorted.memory = std::move(words.memory);
  words = std::move(sorted);
  return duplicate;
}

}  // namespace

TableBuilder::Bucket& TableBuilder::bucket_for(std::size_t length) {
  return length < short_buckets_.size() ? short_buckets_[length] : long_buckets_[length];
}

std::size_t TableBuilder::note_letters(std::string_view key) {
  if (has_graphemes_) {
    constexpr double kBytesOfANode = 128;
    const std::vector<std::string_view> graphemes = graphemes_of(key);
    for (const std::string_view grapheme : graphemes) {
      if (graphemes_seen_.contains(grapheme)) continue;
      budget_.claim(kBytesOfANode + static_cast<double>(grapheme.size()));
      graphemes_seen_.emplace(grapheme);
    }
    return graphemes.size();
  }
  const Letters letters = code_points_of(key);
  for (const char32_t letter : letters) {
    if (letter >= wide_letters_seen_.size()) wide_letters_seen_.resize(letter + 1);
    wide_letters_seen_[letter] = true;
  }
  return letters.size();
}

// g++ does not inline the append by itself, which costs a twentieth of `find_ladders`.
[[gnu::flatten]] void TableBuilder::add(std::string_view key, double frequency,
                                        std::string_view shown) {
  unsigned char all_bits = 0;
  for (const unsigned char byte : key) {
    bytes_seen_[byte] = true;
    all_bits |= byte;
  }
  Bucket& bucket = bucket_for(all_bits >= 0x80 || has_graphemes_ ? note_letters(key) : key.size());
  budget_.claim_append(bucket.text, key.size() + (has_graphemes_ ? 1 : 0));
  bucket.text += key;
  if (has_graphemes_) bucket.text += '\n';
  if (!shown.empty()) {
    budget_.claim_append(spellings_, shown.size() + 1);
    budget_.claim_append(bucket.spellings, bucket.count + 1 - bucket.spellings.size());
    spellings_ += '\0';
    bucket.spellings.resize(bucket.count);
    bucket.spellings.push_back(spellings_.size());
    spellings_ += shown;
  }
  if (frequency > 0) {
    budget_.claim_append(bucket.frequencies, bucket.count + 1 - bucket.frequencies.size());
    bucket.frequencies.resize(bucket.count);
    bucket.frequencies.push_back(to_float(frequency));
    has_frequencies_ = true;
  }
  ++bucket.count;
}

Alphabet TableBuilder::alphabet() const {
  if (has_graphemes_)
    return Alphabet::of_graphemes({graphemes_seen_.begin(), graphemes_seen_.end()});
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
  const auto storage = std::make_shared<TableStorage>(budget_.context().memory);
  table.storage = storage;
  storage->spellings = std::move(spellings_);
  budget_.release(static_cast<double>(storage->spellings.size()));
  storage->memory.assign(storage->spellings.size());
  if (!storage->spellings.empty()) table.spellings = storage->spellings.c_str();
  Skipped duplicates{Skipped::Reason::duplicate, 0, ""};

  const auto add_group = [&](std::size_t length, Bucket& bucket) {
    if (bucket.count == 0) return;
    if (table.size() + bucket.count > kMaxWords) {
      throw LimitError(fmt::format("a list may have at most {} words", kMaxWords));
    }
    WordGroup group{length, table.alphabet.limbs_for(length), table.size(),
                    static_cast<WordId>(bucket.count)};
    const bool has_spellings = !bucket.spellings.empty();
    const bool is_bare = group.stride == 1 && !has_frequencies_ && !has_spellings;
    // Sorting needs room for the packed words twice.
    const std::size_t packed = bytes_of_a_word(group.stride, has_frequencies_, has_spellings);
    const std::size_t scratch = packed + (is_bare ? 0 : sizeof(SortEntry));
    GroupStorage& words = storage->groups.emplace_back(budget_.context().memory);
    words.memory.resize(static_cast<double>(bucket.count * (packed + scratch)), budget_.subject());
    const auto text_bytes = static_cast<double>(bucket.text.size());
    budget_.note_progress(bucket.text.size());
    words.limbs = pack_words(table.alphabet, group, std::string(std::move(bucket.text)), budget_);
    words.frequencies = std::move(bucket.frequencies);
    words.frequencies.resize(has_frequencies_ ? bucket.count : 0);
    words.spellings = std::move(bucket.spellings);
    words.spellings.resize(has_spellings ? bucket.count : 0);
    words.show_in(group);

    const std::vector<std::uint64_t> duplicate =
        is_bare ? sort_keys(words.limbs, length * table.alphabet.bits())
                : sort_records(words, group, table.spellings, budget_);
    words.memory.assign(bucket.count * packed);
    budget_.release(text_bytes);
    words.show_in(group);
    table.groups.push_back(group);

    if (!duplicate.empty() && duplicates.count == 0) {
      Letters letters(length, 0);
      table.alphabet.unpack(duplicate.data(), length, letters.data());
      duplicates.example = table.alphabet.join(letters);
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

WordTable without_words(WordTable table, std::vector<WordId> ids, const MemoryBudget& budget) {
  const auto storage = std::make_shared<TableStorage>(budget);
  storage->shared = std::exchange(table.storage, storage);
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  auto unwanted = ids.begin();
  WordId first = 0;
  for (WordGroup& group : table.groups) {
    if (unwanted != ids.end() && *unwanted < group.end()) {
      GroupStorage& words = storage->groups.emplace_back(budget);
      const std::size_t each =
          bytes_of_a_word(group.stride, group.frequencies != nullptr, group.spellings != nullptr);
      words.memory.resize(static_cast<double>(group.count * each), "leaving words out");
      words.make_room_for(group);
      for (WordId id = group.first; id < group.end(); ++id) {
        if (unwanted != ids.end() && *unwanted == id) {
          ++unwanted;
        } else {
          words.append(group, id);
        }
      }
      words.show_in(group);
    }
    group.first = first;
    first += group.count;
  }
  std::erase_if(table.groups, [](const WordGroup& group) { return group.count == 0; });
  return table;
}

}  // namespace gladder::ladder
