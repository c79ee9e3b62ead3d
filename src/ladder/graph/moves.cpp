#include "graph/moves.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gladder/error.h"
#include "language/letters.h"
#include "lexicon/fields.h"
#include "random.h"

namespace gladder::ladder {
namespace {

constexpr WordId kWordsBetweenReports = 1 << 12;

Letters sorted_letters(std::u32string_view word) {
  Letters letters(word);
  std::ranges::sort(letters);
  return letters;
}

/// The same for all anagrams, and rarely for anything else.
std::uint64_t anagram_hash(std::u32string_view word) {
  std::uint64_t hash = 0;
  for (const char32_t letter : word) hash += scramble(letter);
  return hash;
}

/// Calls `visit` once with each listed word that is `word` less one letter.
template <class Visit>
void for_each_deletion(const WordTable& table, const Letters& word, Letters& shorter, Visit visit) {
  if (word.empty() || table.group_with_length(word.size() - 1) == nullptr) return;
  shorter.assign(word, 1);
  for (std::size_t gap = 0; gap < word.size(); ++gap) {
    // Deleting either of two equal letters in a row gives the same word.
    if (gap > 0 && std::exchange(shorter[gap - 1], word[gap - 1]) == word[gap - 1]) continue;
    if (const WordId id = table.find(shorter); id != kNoWord) visit(id);
  }
}

}  // namespace

Moves Moves::parse(std::string_view names) {
  CsvRow row;
  auto& fields = split_fields(row, names, ',');
  if (fields.empty()) fields.emplace_back();
  Moves moves{.change = false};
  for (const std::string_view field : fields) {
    const std::string name = respell(field, {});
    bool* const move = name == "change"    ? &moves.change
                       : name == "insert"  ? &moves.insert
                       : name == "delete"  ? &moves.remove
                       : name == "anagram" ? &moves.anagram
                                           : nullptr;
    if (move == nullptr) {
      throw InputError(fmt::format(
          "'{}' is not a move; choose from change, insert, delete and anagram", excerpt(field)));
    }
    *move = true;
  }
  return moves;
}

bool is_one_move(const Moves& moves, std::u32string_view from, std::u32string_view to) {
  const std::size_t shared = std::ranges::mismatch(from, to).in1 - from.begin();
  from.remove_prefix(shared);
  to.remove_prefix(shared);
  if (from.size() < to.size()) return moves.insert && from == to.substr(1);
  if (from.size() > to.size()) return moves.remove && from.substr(1) == to;
  if (from.empty()) return false;
  return (moves.change && from.substr(1) == to.substr(1)) ||
         (moves.anagram && anagram_hash(from) == anagram_hash(to) &&
          sorted_letters(from) == sorted_letters(to));
}

bool can_resize(const Moves& moves, std::size_t from, std::size_t to) {
  return from == to || (from < to ? moves.insert : moves.remove);
}

std::vector<WordId> probe_neighbours(const WordTable& table, const Moves& moves,
                                     std::string_view key, Direction way) {
  const Letters letters = table.alphabet.split(key);
  std::vector<WordId> found;
  Letters probe;
  const auto try_letters_at = [&](std::size_t position) {
    for (const char32_t letter : table.alphabet.letters()) {
      probe[position] = letter;
      const WordId id = table.find(probe);
      if (id != kNoWord && probe != letters) found.push_back(id);
    }
  };

  const auto compare_with_all = [&](const WordGroup& group, const Moves& move) {
    for (WordId id = group.first; id < group.end(); ++id) {
      table.read(id, probe);
      if (is_one_move(move, letters, probe)) found.push_back(id);
    }
  };
  // A long word, or a large alphabet, has more spellings to try than there are words.
  const auto is_small = [&](const WordGroup& group) {
    return group.count < group.length * table.alphabet.letters().size();
  };

  const WordGroup* const same_length = table.group_with_length(letters.size());
  if (moves.change && same_length != nullptr) {
    if (is_small(*same_length)) {
      compare_with_all(*same_length, {});
    } else {
      for (std::size_t at = 0; at < letters.size(); ++at) {
        probe = letters;
        try_letters_at(at);
      }
    }
  }
  const bool may_grow = way == kForward ? moves.insert : moves.remove;
  const WordGroup* const longer = may_grow ? table.group_with_length(letters.size() + 1) : nullptr;
  if (longer != nullptr && is_small(*longer)) {
    compare_with_all(*longer, {.insert = true});
  } else if (longer != nullptr) {
    for (std::size_t at = 0; at <= letters.size(); ++at) {
      probe.assign(letters).insert(at, 1, U' ');
      try_letters_at(at);
    }
  }
  if (way == kForward ? moves.remove : moves.insert) {
    for_each_deletion(table, letters, probe, [&](WordId id) { found.push_back(id); });
  }
  if (moves.anagram && same_length != nullptr) {
    compare_with_all(*same_length, {.change = false, .anagram = true});
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

void link_anagrams(const WordTable& table, const WordGroup& group, WordId base, LinkList& links,
                   const Report& report) {
  Letters word;
  std::vector<std::pair<std::uint64_t, WordId>> hashes;
  hashes.reserve(group.count);
  for (WordId id = group.first; id < group.end(); ++id) {
    if (id % kWordsBetweenReports == 0) report();
    table.read(id, word);
    hashes.emplace_back(anagram_hash(word), id);
  }
  std::ranges::sort(hashes);

  const auto letters = [&](const auto& entry) -> const Letters& {
    table.read(entry.second, word);
    std::ranges::sort(word);
    return word;
  };
  Letters wanted;
  std::vector<Vertex> clique;
  for (auto first = hashes.begin(); first != hashes.end();) {
    auto last = std::find_if(first, hashes.end(), [&](auto e) { return e.first != first->first; });
    if ((first - hashes.begin()) % kWordsBetweenReports == 0) report();
    if (last - first > 1) {
      // A word that only shares the hash goes to the back, and starts the next run.
      wanted = letters(*first);
      last = std::partition(first, last, [&](const auto& e) { return letters(e) == wanted; });
    }
    for (clique.clear(); first != last; ++first) clique.push_back(first->second - base);
    links.add_clique(clique);
  }
}

void link_resizes(const WordTable& table, const WordGroup& group, const Moves& moves, WordId base,
                  LinkList& links, const Report& report) {
  std::deque<Link>& list = moves.insert && moves.remove ? links.both_ways : links.one_way;
  Letters word;
  Letters spare;
  for (WordId id = group.first; id < group.end(); ++id) {
    if (id % kWordsBetweenReports == 0) report();
    table.read(id, word);
    for_each_deletion(table, word, spare, [&](WordId shorter) {
      list.push_back(moves.remove ? Link{id - base, shorter - base}
                                  : Link{shorter - base, id - base});
    });
  }
}

}  // namespace gladder::ladder
