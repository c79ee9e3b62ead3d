#include <algorithm>
#include <tuple>

#include "gladder/ladder/lexicon.h"
#include "lexicon/offensive_words.h"
#include "lexicon/word_table.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kMaxSlips = 2;

/// Whether `slips` wrong, missing, extra or swapped letters are enough to turn `a` into `b`.
bool within_slips(std::u32string_view a, std::u32string_view b, std::size_t slips) {
  const std::size_t shared = std::ranges::mismatch(a, b).in1 - a.begin();
  a.remove_prefix(shared);
  b.remove_prefix(shared);
  if (a.empty() || b.empty()) return a.size() + b.size() <= slips;
  if (slips-- == 0) return false;
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return within_slips(a.substr(1), b.substr(1), slips) || within_slips(a.substr(1), b, slips) ||
         within_slips(a, b.substr(1), slips) ||
         (swapped && within_slips(a.substr(2), b.substr(2), slips));
}

}  // namespace

std::vector<std::string> Lexicon::suggest(std::string_view word, std::size_t limit) const {
  const Letters typed = table_->alphabet.split(table_->key(word));
  // Words of the typed length come first, since only they can replace it in a ladder.
  std::vector<std::tuple<std::size_t, bool, float, WordId>> near;
  Letters listed;
  for (const WordGroup& group : table_->groups) {
    if (group.length + kMaxSlips < typed.size() || group.length > typed.size() + kMaxSlips)
      continue;
    for (WordId id = group.first; id < group.end(); ++id) {
      table_->read(id, listed);
      if (!within_slips(typed, listed, kMaxSlips) || typed == listed) continue;
      const std::size_t slips = within_slips(typed, listed, 1) ? 1 : kMaxSlips;
      if (slips > 1 && slips >= typed.size()) continue;
      near.emplace_back(slips, group.length != typed.size(), -table_->frequency(id), id);
    }
  }
  std::ranges::sort(near);

  std::vector<std::string> words;
  for (const auto& candidate : near) {
    if (words.size() == limit || std::get<0>(candidate) > std::get<0>(near.front())) break;
    std::string text = table_->shown(std::get<WordId>(candidate));
    if (!is_offensive_in(*table_, text)) words.push_back(std::move(text));
  }
  return words;
}

}  // namespace gladder::ladder
