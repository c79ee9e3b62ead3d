#pragma once

#include <string_view>
#include <vector>

#include "lexicon/word_table.h"

namespace gladder::ladder {

/// Which part of the block list has a word. Seeded puzzles are drawn by the `fixed` part, so that
/// adding to the list changes only those that had the word; a `coarse` word changes none.
enum class Offence { fixed, added, coarse, none };

[[nodiscard]] Offence offence_of(std::string_view word);

/// Whether `word`, in any case, is an English slur or obscenity. The library accepts such a word
/// from a player, but does not bring one up itself.
[[nodiscard]] bool is_offensive(std::string_view word);
/// Never in a list of another language, where "negro" is a colour and "slut" an end.
[[nodiscard]] bool is_offensive_in(const WordTable& table, std::string_view word);

/// In any order, and perhaps twice.
[[nodiscard]] std::vector<WordId> offensive_words_in(const WordTable& table,
                                                     const Context& context);

}  // namespace gladder::ladder
