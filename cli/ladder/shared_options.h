#pragma once

// Options that several ladder commands have: each `with_...` declares what a function below reads.

#include <cstdint>
#include <optional>
#include <vector>

#include "command.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/solve.h"

namespace gladder::cli {

[[nodiscard]] std::vector<Parameter> with_list_options(std::vector<Parameter> parameters);
/// Reads the list that the options name, and says on stderr what was skipped.
[[nodiscard]] ladder::WordGraph load_word_graph(const Arguments& arguments);

struct Query {
  ladder::WordGraph graph;
  std::string from;
  std::string to;
};
/// From --problem, or else from FROM, TO and the list.
[[nodiscard]] Query read_query(const Arguments& arguments);

[[nodiscard]] std::vector<Parameter> with_constraint_options(std::vector<Parameter> parameters);
[[nodiscard]] ladder::Constraints read_constraints(const Arguments& arguments);

[[nodiscard]] std::vector<Parameter> with_puzzle_options(std::vector<Parameter> parameters);
/// Says why on stderr if no puzzle fits the options.
[[nodiscard]] std::optional<ladder::Puzzle> puzzle_for(const ladder::WordGraph& graph,
                                                       const Arguments& arguments);

/// The value of --seed, or else a fresh one. Any text will do.
[[nodiscard]] std::uint64_t read_ladder_seed(const Arguments& arguments);
/// The value of --threads, or else 0 for all cores.
[[nodiscard]] int read_ladder_threads(const Arguments& arguments);

/// The words in `texts`, which may be separated by commas, blanks or arrows, or be a JSON array.
[[nodiscard]] std::vector<std::string> split_words(const std::vector<std::string>& texts);

/// Throws InputError if more than one of `names` was given.
void allow_only_one_of(const Arguments& arguments, const std::vector<std::string>& names);

}  // namespace gladder::cli
