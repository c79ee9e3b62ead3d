#include "lexicon/entry_collector.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "gladder/error.h"
#include "language/graphemes.h"
#include "language/letters.h"
#include "lexicon/fields.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

enum ByteKind : unsigned char { kDigit = 1, kSmall = 2, kCapital = 4, kOtherByte = 8 };

constexpr std::array<ByteKind, 256> kByteKinds = [] {
  std::array<ByteKind, 256> kinds{};
  kinds.fill(kOtherByte);
  for (int c = 'a'; c <= 'z'; ++c) kinds[c] = kSmall;
  for (int c = '0'; c <= '9'; ++c) kinds[c] = kDigit;
  for (int c = 'A'; c <= 'Z'; ++c) kinds[c] = kCapital;
  return kinds;
}();

unsigned kinds_of_bytes(std::string_view entry) {
  unsigned kinds = 0;
  for (const unsigned char byte : entry) kinds |= kByteKinds[byte];
  return kinds;
}

}  // namespace

EntryCollector::EntryCollector(Speller speller, ReadBudget& budget,
                               std::optional<Counting> counting)
    : speller_(std::move(speller)),
      budget_(budget),
      builder_(budget, speller_.graphemes, counting.has_value()) {
  if (!counting) return;
  speller_.as_listed = true;
  if (counting->first < 1 || counting->first > counting->last) {
    throw InputError(fmt::format(
        "letters {} to {} cannot be cut out; count from 1, and give the first before the last",
        counting->first, counting->last));
  }
  if (counting->first > 1 || counting->last < SIZE_MAX) cut_ = counting;
}

template <class StartOf>
std::string_view EntryCollector::cut(std::string_view entry, std::size_t size, StartOf start_of) {
  const bool is_lost = size < cut_->first;
  tally_.too_short += is_lost || (size < cut_->last && cut_->last < SIZE_MAX) ? 1 : 0;
  tally_.lost += is_lost ? 1 : 0;
  if (is_lost) return {};
  if (size > cut_->last) entry = entry.substr(0, start_of(cut_->last));
  return entry.substr(start_of(cut_->first - 1));
}

bool EntryCollector::add_if_plain(std::string_view entry, double number) {
  const auto is_plain = [](unsigned kinds) { return kinds != 0 && kinds < kOtherByte; };
  if (cut_) {
    if (!is_plain(kinds_of_bytes(entry))) return false;
    entry = cut(entry, entry.size(), std::identity());
    if (entry.empty()) return true;
  }
  if (counts() && !speller_.spelling.drop_names && builder_.add_if_familiar(entry, number)) {
    ++tally_.words;
    return true;
  }
  const unsigned kinds = kinds_of_bytes(entry);
  if (!is_plain(kinds)) return false;
  // Turkish has its own small I.
  if (entry.size() > kLongestWord || ((kinds & kCapital) != 0 && speller_.language)) {
    add_any_word(entry, number);
  } else {
    add_plain_word(entry, kinds, number);
  }
  return true;
}

void EntryCollector::add(std::string_view entry, double number) {
  if (add_if_plain(entry, number)) return;
  const std::size_t listed_size = entry.size();
  entry = without_well_number(trim_spaces(entry));
  if (entry.empty() || (entry.size() < listed_size && add_if_plain(entry, number))) return;
  // Illumina writes a read's two indexes as "ATCACG+CGATGT". A sample sheet's are joined likewise.
  if (const std::size_t plus = counts() ? entry.find('+') : entry.npos; plus != entry.npos) {
    const std::string joined = std::string(entry).erase(plus, 1);
    if (is_dna(joined) && add_if_plain(joined, number)) return;
  }
  if (!cut_) return add_any_word(entry, number);

  const std::string whole = respell(entry, {.keep_case = true});
  const std::vector<std::string_view> letters =
      speller_.graphemes ? graphemes_of(whole) : Alphabet().pieces(whole);
  entry =
      cut(whole, letters.size(), [&](std::size_t at) { return letters[at].data() - whole.data(); });
  if (!entry.empty()) add_any_word(entry, number);
}

void EntryCollector::add_plain_word(std::string_view entry, unsigned kinds, double number) {
  ++tally_.words;
  const bool is_name = kByteKinds[static_cast<unsigned char>(entry.front())] == kCapital;
  if (speller_.spelling.drop_names && is_name) return skip(Skipped::Reason::name, entry);
  if (speller_.spelling.keep_case) return builder_.add(entry, number);

  // A list that starts in capitals mostly goes on so, and then needs no spellings.
  const bool is_in_capitals = is_name && (kinds & kSmall) == 0;
  if (!std::exchange(has_words_, true) && is_in_capitals && speller_.as_listed) {
    builder_.show_in_capitals();
  }
  const bool has_capital = (kinds & kCapital) != 0;
  const bool is_usual = builder_.is_in_capitals() ? is_in_capitals : !has_capital;
  const std::string_view shown = speller_.as_listed && !is_usual ? entry : "";
  if (!has_capital) return builder_.add(entry, number, shown);
  lowered_.resize(entry.size());
  // In ASCII, setting bit 0x20 lower-cases a letter and leaves a digit as it is.
  std::ranges::transform(entry, lowered_.begin(), [](char c) { return c | 0x20; });
  builder_.add(lowered_, number, shown);
}

void EntryCollector::add_any_word(std::string_view entry, double number) {
  if (is_too_long(entry)) {
    if (!is_word(entry)) return skip(Skipped::Reason::not_a_word, entry);
    throw LimitError(fmt::format("{}: the word '{}' has over 10,000 letters; remove it",
                                 budget_.name(), excerpt(entry)));
  }
  Speller::Entry word = speller_.entry(entry);
  if (!is_word(word.key)) return skip(Skipped::Reason::not_a_word, entry);
  ++tally_.words;
  if (speller_.spelling.drop_names && starts_with_capital(entry)) {
    return skip(Skipped::Reason::name, entry);
  }
  has_words_ = true;
  if (builder_.is_in_capitals() && word.shown.empty())
    word.shown = speller_.with_final_form(word.key);
  builder_.add(word.key, number, word.shown);
}

void EntryCollector::skip(Skipped::Reason reason, std::string_view entry) {
  if (reason == Skipped::Reason::not_a_word && tally_.others++ == 0) {
    tally_.first_other = excerpt(entry);
  }
  const auto same = std::ranges::find(skipped_, reason, &Skipped::reason);
  if (same == skipped_.end()) {
    skipped_.push_back({reason, 1, excerpt(entry)});
  } else {
    ++same->count;
  }
}

void EntryCollector::note(std::string_view text, Remedy remedy) {
  notes_.push_back({fmt::format("{}: {}", budget_.name(), text), remedy});
}

WordTable EntryCollector::finish() && {
  WordTable table = std::move(builder_).finish();
  table.speller = speller_;
  table.notes = std::move(notes_);
  std::ranges::sort(clashes_);
  std::ranges::unique_copy(clashes_, std::back_inserter(table.clashes));
  for (Skipped& duplicates : table.skipped) {
    duplicates.example = excerpt(table.shown(duplicates.example));
  }
  table.skipped.insert(table.skipped.begin(), skipped_.begin(), skipped_.end());
  return table;
}

}  // namespace gladder::ladder
