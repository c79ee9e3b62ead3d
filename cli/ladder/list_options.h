#pragma once

// The options that name a list of words, and say how to read it.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "command.h"
#include "gladder/ladder/word_graph.h"

namespace gladder::cli {

[[nodiscard]] std::vector<Parameter> with_list_options(std::vector<Parameter> parameters);
/// Reads the list that the options name, and says on stderr what was skipped or assumed.
[[nodiscard]] ladder::WordGraph load_word_graph(const Arguments& arguments);

[[nodiscard]] Parameter common_option();
/// The list of --common, if there is one.
[[nodiscard]] std::optional<ladder::Lexicon> load_common_words(const ladder::WordGraph& graph,
                                                               const Arguments& arguments);

struct Query {
  ladder::WordGraph graph;
  std::string from;
  std::string to;
};
/// From --problem, or else from FROM, TO and the list.
[[nodiscard]] Query read_query(const Arguments& arguments);

/// How many of the lists are to come from stdin.
[[nodiscard]] std::size_t lists_from_stdin(const Arguments& arguments);

void print_notes(std::span<const ladder::Note> notes);

}  // namespace gladder::cli
