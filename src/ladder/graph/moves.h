#pragma once

// Each move is here three times: for two given words, for one word that may be unlisted, and for
// a whole group at once. In the last, `base` is the id of the word that is vertex 0.

#include <string_view>
#include <vector>

#include "gladder/ladder/word_graph.h"
#include "graph/adjacency.h"
#include "job.h"
#include "lexicon/word_table.h"

namespace gladder::ladder {

[[nodiscard]] bool is_one_move(const Moves& moves, std::u32string_view from,
                               std::u32string_view to);

/// Whether enough moves could turn a word of one length into one of the other.
[[nodiscard]] bool can_resize(const Moves& moves, std::size_t from, std::size_t to);

/// The listed words that one move leads to from `key` or, backward, that it leads from. Sorted.
[[nodiscard]] std::vector<WordId> probe_neighbours(const WordTable& table, const Moves& moves,
                                                   std::string_view key, Direction way);

/// The most that a `link_` function needs beside the links: two copies of a key and an id a word.
[[nodiscard]] double linking_bytes(const Alphabet& alphabet, const WordGroup& group);

void link_changes(const Alphabet& alphabet, const WordGroup& group, WordId base, LinkList& links,
                  const Report& report);
void link_anagrams(const WordTable& table, const WordGroup& group, WordId base, LinkList& links,
                   const Report& report);
/// Links the words of `group` with those that are one letter shorter.
void link_resizes(const WordTable& table, const WordGroup& group, const Moves& moves, WordId base,
                  LinkList& links, const Report& report);

}  // namespace gladder::ladder
