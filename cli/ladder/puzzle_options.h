#pragma once

#include <optional>
#include <vector>

#include "command.h"
#include "gladder/ladder/puzzle.h"

namespace gladder::cli {

[[nodiscard]] std::vector<Parameter> with_puzzle_options(std::vector<Parameter> parameters);

/// The puzzles that the options ask for. If there are too few, it says so on stderr and gives none.
[[nodiscard]] std::vector<ladder::Puzzle> puzzles_for(const ladder::WordGraph& graph,
                                                      const std::optional<ladder::Lexicon>& common,
                                                      const Arguments& arguments);

}  // namespace gladder::cli
