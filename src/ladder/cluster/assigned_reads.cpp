// The rows of a result, as values and as text.

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "cluster/assignments.h"
#include "job.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kRowsAtOnce = 1024;

/// Writes words as they are shown. Short ones in ASCII come straight from their limbs, a few
/// letters at a time.
class WordPrinter {
 public:
  explicit WordPrinter(const WordTable& table) : table_(table) {
    const Alphabet& alphabet = table.alphabet;
    if (!alphabet.is_ascii()) return;
    constexpr unsigned kMostBits = 12;
    letters_ = std::min<std::size_t>(sizeof(Piece), kMostBits / alphabet.bits());
    std::string shown = alphabet.join(alphabet.letters());
    if (table.is_in_capitals) shown = upper_case(shown);
    shown.resize(alphabet.mask() + 1);
    pieces_.resize(std::size_t{1} << (letters_ * alphabet.bits()));
    for (std::size_t codes = 0; codes < pieces_.size(); ++codes) {
      for (std::size_t at = 0; at < letters_; ++at) {
        pieces_[codes][at] =
            shown[(codes >> ((letters_ - 1 - at) * alphabet.bits())) & alphabet.mask()];
      }
    }
  }

  [[gnu::always_inline]] void prefetch(WordId id) const {
    if (id == kNoWord) return;
    const WordGroup& group = table_.group_of(id);
    __builtin_prefetch(group.limbs_of(id));
    group.prefetch_count(id);
  }

  /// Writes at `text[end]`, making room for the word and a little more. Returns the new end.
  std::size_t print(WordId id, std::string& text, std::size_t end) const {
    const WordGroup& group = table_.group_of(id);
    const bool is_spelled = group.spellings != nullptr && group.spellings[id - group.first] > 0;
    if (pieces_.empty() || is_spelled || group.stride > 1 || group.length == 0) {
      const std::string word = table_.shown(id);
      return end + word.copy(room(text, end, word.size()), word.size());
    }
    char* const out = room(text, end, group.length);
    const std::size_t step = letters_ * table_.alphabet.bits();
    const Piece* const pieces = pieces_.data();
    std::uint64_t limb = *group.limbs_of(id) << (64 - group.length * table_.alphabet.bits());
    for (std::size_t at = 0, length = group.length, letters = letters_; at < length;
         at += letters, limb <<= step) {
      std::memcpy(out + at, &pieces[limb >> (64 - step)], sizeof(Piece));
    }
    return end + group.length;
  }

 private:
  /// The room that `print` leaves after a word.
  static constexpr std::size_t kSpare = 32;
  using Piece = std::array<char, 8>;

  static char* room(std::string& text, std::size_t end, std::size_t bytes) {
    if (end + bytes + kSpare > text.size()) text.resize(2 * (end + bytes + kSpare));
    return text.data() + end;
  }

  const WordTable& table_;
  std::size_t letters_ = 0;  // In a piece.
  std::vector<Piece> pieces_;
};

}  // namespace

std::size_t AssignedReads::size() const { return data_->word_in_row.size(); }

AssignedReads::Row AssignedReads::row(std::size_t index) const {
  const WordId id = data_->word_in_row[table_of(data_->reads).checked_id(index)];
  const WordId target = data_->target_of_word[id];
  return {data_->reads.word(id), data_->reads.count(id),
          target != kNoWord ? std::optional(data_->targets.word(target)) : std::nullopt};
}

std::vector<std::vector<std::string>> AssignedReads::groups(const Context& context) const {
  std::vector<std::vector<std::string>> groups;
  std::vector<WordId> group_of_target(data_->targets.size(), kNoWord);
  for (std::size_t row = 0; const WordId id : data_->word_in_row) {
    if (++row % kRowsAtOnce == 0) report_to(context, 1);
    const WordId target = data_->target_of_word[id];
    if (target == kNoWord) continue;
    WordId& group = group_of_target[target];
    if (group == kNoWord) {
      group = groups.size();
      groups.emplace_back();
    }
    groups[group].push_back(data_->reads.word(id));
  }
  return groups;
}

[[gnu::flatten]] void AssignedReads::write(std::ostream& out, const Context& context) const {
  const WordTable& reads = table_of(data_->reads);
  const WordPrinter sequences(reads);
  const WordPrinter targets(table_of(data_->targets));
  std::string text;
  for (std::size_t start = 0; start < size(); start += kRowsAtOnce) {
    report_to(context, static_cast<double>(start) / static_cast<double>(size()));
    std::size_t end = 0;
    const auto ids =
        std::span(data_->word_in_row).subspan(start, std::min(kRowsAtOnce, size() - start));
    // Rows lie all over the table. Asking for them first lets the cache misses overlap.
    for (const WordId id : ids) {
      sequences.prefetch(id);
      __builtin_prefetch(&data_->target_of_word[id]);
    }
    for (const WordId id : ids) targets.prefetch(data_->target_of_word[id]);
    for (const WordId id : ids) {
      end = sequences.print(id, text, end);
      text[end++] = '\t';
      end = std::to_chars(&text[end], &text.back(), reads.count_of(id)).ptr - text.data();
      text[end++] = '\t';
      if (const WordId target = data_->target_of_word[id]; target != kNoWord) {
        end = targets.print(target, text, end);
      } else {
        text[end++] = '-';
      }
      text[end++] = '\n';
    }
    out.write(text.data(), static_cast<std::streamsize>(end));
  }
}

}  // namespace gladder::ladder
