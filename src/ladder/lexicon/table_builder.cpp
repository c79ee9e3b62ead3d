#include "lexicon/table_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "gladder/error.h"
#include "language/graphemes.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kMaxWords = std::size_t{1} << 31;

// A batch of words is settled when it has this many bytes, or else half as many as the settled
// words have. So each is merged only a few times. The first is small, to make the letters familiar.
constexpr std::size_t kFirstBatchBytes = std::size_t{1} << 14;
constexpr std::size_t kLeastBatchBytes = std::size_t{2} << 20;

struct TableStorage {
  explicit TableStorage(const MemoryBudget& budget) : memory(budget) {}

  std::deque<PackedWords> groups;
  Reservation memory;
  std::string spellings;
  std::shared_ptr<const void> shared;  // The table that this one was cut from.
};

void pack_text(const Alphabet& alphabet, const WordGroup& group, std::string_view text,
               std::uint64_t* limbs, ReadBudget& budget) {
  if (text.size() == group.count * group.length) {
    for (std::size_t i = 0; i < group.count; ++i) {
      alphabet.pack(text.substr(i * group.length, group.length), &limbs[i * group.stride]);
    }
    return;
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
}

/// What `claim_append` has claimed for it.
template <class Column>
double bytes_of(const Column& column) {
  return static_cast<double>(column.capacity() * sizeof(column[0]));
}

}  // namespace

TableBuilder::TableBuilder(ReadBudget& budget, bool graphemes, bool counts)
    : budget_(budget), has_graphemes_(graphemes), has_counts_(counts) {
  if (counts) expect_duplicates();
}

void TableBuilder::expect_duplicates() {
  if (most_pending_bytes_ == SIZE_MAX) most_pending_bytes_ = kFirstBatchBytes;
}

template <class Visit>
void TableBuilder::for_each_bucket(Visit visit) {
  for (std::size_t length = 0; length < short_buckets_.size(); ++length) {
    visit(length, short_buckets_[length]);
  }
  for (auto& [length, bucket] : long_buckets_) visit(length, bucket);
}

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

template <class Column, class Value>
void TableBuilder::append(Column& column, std::size_t at, Value value, Value otherwise) {
  budget_.claim_append(column, at + 1 - column.size());
  if (column.size() < at) column.resize(at, otherwise);
  column.push_back(value);
}

std::uint64_t TableBuilder::to_count(double number, std::string_view key) const {
  const auto count = static_cast<std::int64_t>(std::clamp<double>(number, 0, kTooManyReads));
  if (static_cast<double>(count) == number || count == kTooManyReads) return count;
  throw InputError(fmt::format("{}: the count of '{}' is {}; give a whole number from 0 up",
                               budget_.name(), excerpt(key), number));
}

// g++ does not inline the append by itself, which costs a twentieth of `find_ladders`.
[[gnu::flatten]] void TableBuilder::add(std::string_view key, double number,
                                        std::string_view shown) {
  unsigned char all_bits = 0;
  for (const unsigned char byte : key) {
    bytes_seen_[byte] = true;
    all_bits |= byte;
  }
  Batch& words =
      bucket_for(all_bits >= 0x80 || has_graphemes_ ? note_letters(key) : key.size()).pending;
  budget_.claim_append(words.text, key.size() + (has_graphemes_ ? 1 : 0));
  words.text += key;
  if (has_graphemes_) words.text += '\n';
  if (!shown.empty()) {
    budget_.claim_append(spellings_, shown.size() + 1);
    spellings_ += '\0';
    append(words.spellings, words.count, spellings_.size(), std::size_t{0});
    spellings_ += shown;
  }
  if (has_counts_ && number != kNoNumber) {
    append(words.counts, words.count, to_count(number, key), std::uint64_t{1});
  } else if (number > 0) {
    append(words.frequencies, words.count, to_stored_frequency(number), 0.0F);
    has_frequencies_ = true;
  }
  ++words.count;
  note_pending(key.size() + sizeof(std::uint64_t));
}

[[gnu::flatten]] bool TableBuilder::add_if_familiar(std::string_view word, double count) {
  std::uint64_t limb = 0;
  const bool fits = !word.empty() && word.size() <= shown_alphabet_.letters_per_limb();
  if (!fits || !shown_alphabet_.pack(word, &limb)) return false;
  Batch& words = bucket_for(word.size()).familiar;
  append(words.limbs, words.count, limb, limb);
  if (count != kNoNumber)
    append(words.counts, words.count, to_count(count, word), std::uint64_t{1});
  ++words.count;
  note_pending(sizeof limb);
  return true;
}

void TableBuilder::note_pending(std::size_t bytes) {
  pending_bytes_ += bytes;
  if (pending_bytes_ >= most_pending_bytes_) settle();
}

Alphabet TableBuilder::alphabet_so_far() const {
  if (has_graphemes_)
    return Alphabet::of_graphemes({graphemes_seen_.begin(), graphemes_seen_.end()});
  Letters letters;
  for (char32_t letter = 0; letter < std::max<std::size_t>(0x80, wide_letters_seen_.size());
       ++letter) {
    if (letter < 0x80 ? bytes_seen_[letter] : wide_letters_seen_[letter]) letters += letter;
  }
  return Alphabet(std::move(letters));
}

PackedWords TableBuilder::pack(Batch batch, WordGroup& group) {
  budget_.note_progress(batch.count * group.length);
  budget_.release(bytes_of(batch.limbs) + bytes_of(batch.frequencies) + bytes_of(batch.counts) +
                  bytes_of(batch.spellings));
  const bool is_packed = !batch.limbs.empty();
  PackedWords words(budget_.context().memory);
  const auto take_column = [&](auto& column, auto& own, int otherwise) {
    if (!column.empty()) column.resize(batch.count, otherwise);
    own = std::move(column);
    return !own.empty();
  };
  take_column(batch.limbs, words.limbs, 0);
  words.make_room(batch.count, group.stride,
                  {.frequencies = take_column(batch.frequencies, words.frequencies, 0),
                   .counts = take_column(batch.counts, words.counts, 1),
                   .spellings = take_column(batch.spellings, words.spellings, 0)},
                  budget_.subject());
  words.show_in(group, batch.count);
  if (!is_packed) pack_text(alphabet_, group, batch.text, words.limbs.data(), budget_);
  budget_.release(bytes_of(batch.text));
  return words;
}

void TableBuilder::settle(std::size_t length, Batch batch) {
  Bucket& bucket = bucket_for(length);
  WordGroup& settled = bucket.settled;
  WordGroup more{length, alphabet_.limbs_for(length)};
  if (settled.count == 0) settled = more;
  const auto gives_way = [this](std::size_t start) {
    if (has_counts_) return start > 0;
    return start > 0 ? starts_with_capital(&spellings_[start]) : is_in_capitals_;
  };
  const bool has_spellings = settled.spellings != nullptr || !batch.spellings.empty();
  WordMerger merger{alphabet_, {has_frequencies_, has_counts_, has_spellings}, gives_way, budget_};

  if (settled_words_ + batch.count > kMaxWords) {
    throw LimitError(fmt::format("a list may have at most {} words", kMaxWords));
  }
  const std::size_t before = settled.count;
  PackedWords words = pack(std::move(batch), more);
  bucket.storage = merger.merge(settled, more, std::move(words));
  settled_words_ += settled.count - before;

  if (!merger.duplicate.empty() && duplicates_.count == 0) {
    Letters letters(length, 0);
    alphabet_.unpack(merger.duplicate.data(), length, letters.data());
    duplicates_.example = alphabet_.join(letters);
  }
  duplicates_.count += before + more.count - settled.count;
}

[[gnu::noinline]] void TableBuilder::settle() {
  for_each_bucket([&](std::size_t length, Bucket& bucket) {
    if (bucket.familiar.count > 0) settle(length, std::exchange(bucket.familiar, {}));
  });
  const Alphabet before = std::exchange(alphabet_, alphabet_so_far());
  std::size_t settled_bytes = 0;
  for_each_bucket([&](std::size_t length, Bucket& bucket) {
    const WordGroup& settled = bucket.settled;
    std::optional<PackedWords> repacked;
    if (settled.count > 0 && alphabet_.letters() != before.letters()) {
      repacked = repack(bucket.settled, before, alphabet_, budget_);
    }
    const bool lacks_frequencies =
        settled.count > 0 && has_frequencies_ && settled.frequencies == nullptr;
    if (bucket.pending.count > 0 || repacked || lacks_frequencies) {
      settle(length, std::exchange(bucket.pending, {}));
    }
    settled_bytes += settled.count * (settled.stride + 1) * sizeof(std::uint64_t);
  });
  if (duplicates_.count > 0 && !spellings_.empty()) drop_unused_spellings();
  pending_bytes_ = 0;
  most_pending_bytes_ = std::max(kLeastBatchBytes, settled_bytes / 2);

  Letters shown = alphabet_.letters();
  if (is_in_capitals_) std::ranges::transform(shown, shown.begin(), to_upper<char32_t>);
  shown_alphabet_ = Alphabet(std::move(shown));
}

void TableBuilder::drop_unused_spellings() {
  std::string used;
  for_each_bucket([&](std::size_t, Bucket& bucket) {
    if (bucket.settled.spellings == nullptr) return;
    for (std::size_t& start : std::span(bucket.storage->spellings).first(bucket.settled.count)) {
      if (start == 0) continue;
      const std::string_view spelling = &spellings_[start];
      budget_.claim_append(used, spelling.size() + 1);
      used += '\0';
      start = used.size();
      used += spelling;
    }
  });
  budget_.release(bytes_of(spellings_));
  spellings_ = std::move(used);
}

WordTable TableBuilder::finish() && {
  settle();
  WordTable table;
  table.alphabet = alphabet_;
  const auto storage = std::make_shared<TableStorage>(budget_.context().memory);
  table.storage = storage;
  storage->spellings = std::move(spellings_);
  budget_.release(bytes_of(storage->spellings));
  storage->memory.assign(storage->spellings.size());
  if (!storage->spellings.empty()) table.spellings = storage->spellings.c_str();
  table.is_in_capitals = is_in_capitals_;
  for_each_bucket([&](std::size_t, Bucket& bucket) {
    if (bucket.settled.count == 0) return;
    bucket.settled.first = table.size();
    table.groups.push_back(bucket.settled);
    storage->groups.push_back(std::move(*bucket.storage));
  });
  if (duplicates_.count > 0 && !has_counts_) table.skipped.push_back(std::move(duplicates_));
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
      PackedWords& words = storage->groups.emplace_back(budget);
      words.make_room(
          group.count, group.stride,
          {group.frequencies != nullptr, group.counts != nullptr, group.spellings != nullptr},
          "leaving words out");
      std::size_t kept = 0;
      for (WordId id = group.first; id < group.end(); ++id) {
        if (unwanted != ids.end() && *unwanted == id) {
          ++unwanted;
        } else {
          words.set(kept++, group, id);
        }
      }
      words.show_in(group, kept);
    }
    group.first = first;
    first += group.count;
  }
  std::erase_if(table.groups, [](const WordGroup& group) { return group.count == 0; });
  return table;
}

}  // namespace gladder::ladder
