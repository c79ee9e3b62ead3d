#pragma once

#include <string_view>
#include <vector>

#include "lexicon/word_table.h"

namespace gladder::ladder {

/// Whether `word`, in any case, is an English slur or obscenity. The library accepts such a word
/// from a player, but never brings one up itself.
[[nodiscard]] bool is_offensive(std::string_view word);

/// The part of that list by which seeded puzzles are drawn. It never changes, so that blocking
/// another word changes only the puzzles that had it.
[[nodiscard]] bool is_on_fixed_block_list(std::string_view word);

/// In any order, and perhaps twice.
[[nodiscard]] std::vector<WordId> offensive_words_in(const WordTable& table,
                                                     const Context& context);

}  // namespace gladder::ladder
