#include <fmt/format.h>

#include <iostream>

#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "output.h"

namespace gladder::cli {
namespace {

Exit run_neighbours(const Arguments& arguments) {
  const std::int64_t within = arguments.integer("--within", 1).value_or(1);
  const ladder::WordGraph graph = load_word_graph(arguments);
  const std::string word = graph.lexicon().normalise(*arguments.text("WORD"));
  const std::vector<ladder::Neighbour> near = ladder::words_near(graph, word, within);
  if (arguments.has("--json")) {
    Record steps_by_word;
    for (const auto& [other, steps] : near) steps_by_word.add(other, steps);
    std::cout << Record{{"word", word}}.add("neighbours", std::move(steps_by_word)).to_json()
              << '\n';
  } else {
    for (const auto& [other, steps] : near) std::cout << other << '\t' << steps << '\n';
  }
  if (!near.empty()) return Exit::kAnswer;
  note(fmt::format("'{}' has no neighbours in the list", word));
  return Exit::kNone;
}

}  // namespace

Command ladder_neighbours_command() {
  return {"neighbours",
          "List the words that are a few steps from a word",
          with_list_options({
              {"WORD", "A word, which need not be in the list"},
              {"--within K", "The most steps to take (default 1)"},
              {"--json", "Answer in JSON"},
          }),
          {"gladder ladder neighbours cold", "gladder ladder neighbours gnat --within 3 --json"},
          run_neighbours};
}

}  // namespace gladder::cli
