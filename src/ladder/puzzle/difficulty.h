#pragma once

#include <string_view>

#include "gladder/ladder/puzzle.h"

namespace gladder::ladder {

/// How many steps it would take if any string of letters were a word, and there were no anagrams.
[[nodiscard]] std::size_t letters_apart(const Moves& moves, std::u32string_view from,
                                        std::u32string_view to);

[[nodiscard]] Difficulty rate(std::size_t par, std::size_t letters_apart, std::size_t routes,
                              std::size_t rare_words);

}  // namespace gladder::ladder
