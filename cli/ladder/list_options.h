#pragma once

// The options that name a list of words, and say how to read it.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "command.h"
#include "gladder/ladder/word_graph.h"

namespace gladder::cli {

/// Those that say how a list is read, and not which list or by what moves.
[[nodiscard]] std::vector<Parameter> with_reading_options(std::vector<Parameter> parameters);
[[nodiscard]] std::vector<Parameter> with_list_options(std::vector<Parameter> parameters);
/// Reads the list that the options name, and says on stderr what was skipped or assumed.
[[nodiscard]] ladder::WordGraph load_word_graph(const Arguments& arguments);

/// The same without a graph, and with its words as they are listed.
[[nodiscard]] ladder::Lexicon load_whitelist(const Arguments& arguments, const Context& context);
/// Reads FILE, as the list that the options are about.
[[nodiscard]] ladder::Lexicon count_reads(const Arguments& arguments,
                                          const ladder::Counting& counting, const Context& context);
/// Reads FILE, as a list that goes with that one.
[[nodiscard]] ladder::Lexicon count_reads_for(const ladder::Lexicon& whitelist,
                                              const Arguments& arguments,
                                              const ladder::Counting& counting,
                                              const Context& context);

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
