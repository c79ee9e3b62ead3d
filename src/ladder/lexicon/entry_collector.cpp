#include "lexicon/entry_collector.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gladder/error.h"
#include "language/letters.h"
#include "lexicon/fields.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

enum ByteKind : unsigned char { kSmallOrDigit = 0, kCapital = 1, kOtherByte = 2 };

constexpr std::array<ByteKind, 256> kByteKinds = [] {
  std::array<ByteKind, 256> kinds{};
  kinds.fill(kOtherByte);
  for (int c = 'a'; c <= 'z'; ++c) kinds[c] = kSmallOrDigit;
  for (int c = '0'; c <= '9'; ++c) kinds[c] = kSmallOrDigit;
  for (int c = 'A'; c <= 'Z'; ++c) kinds[c] = kCapital;
  return kinds;
}();

}  // namespace

bool EntryCollector::add_if_plain(std::string_view entry, double frequency) {
  if (entry.size() > kLongestWord) return false;
  unsigned kinds = entry.empty() ? kOtherByte : kSmallOrDigit;
  for (const unsigned char byte : entry) kinds |= kByteKinds[byte];
  if (kinds >= kOtherByte) return false;
  // Turkish has its own small I.
  if (kinds == kCapital && (speller_.language || speller_.as_listed)) return false;

  ++tally_.words;
  if (speller_.spelling.drop_names && starts_with_capital(entry)) {
    skip(Skipped::Reason::name, entry);
  } else if (kinds == kSmallOrDigit || speller_.spelling.keep_case) {
    builder_.add(entry, frequency);
  } else {
    lowered_.resize(entry.size());
    // In ASCII, setting bit 0x20 lower-cases a letter and leaves a digit as it is.
    std::ranges::transform(entry, lowered_.begin(), [](char c) { return c | 0x20; });
    builder_.add(lowered_, frequency);
  }
  return true;
}

void EntryCollector::add(std::string_view entry, double frequency) {
  if (add_if_plain(entry, frequency)) return;
  entry = trim_spaces(entry);
  if (entry.empty()) return;
  entry = without_well_number(entry);
  if (is_too_long(entry)) {
    if (!is_word(entry)) return skip(Skipped::Reason::not_a_word, entry);
    throw LimitError(fmt::format("{}: the word '{}' has over 10,000 letters; remove it",
                                 budget_.name(), excerpt(entry)));
  }
  const Speller::Entry word = speller_.entry(entry);
  if (!is_word(word.key)) return skip(Skipped::Reason::not_a_word, entry);
  ++tally_.words;
  if (speller_.spelling.drop_names && starts_with_capital(entry)) {
    return skip(Skipped::Reason::name, entry);
  }
  builder_.add(word.key, frequency, word.shown);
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
  for (Skipped& duplicates : table.skipped) {
    duplicates.example = excerpt(table.shown(duplicates.example));
  }
  table.skipped.insert(table.skipped.begin(), skipped_.begin(), skipped_.end());
  return table;
}

}  // namespace gladder::ladder
