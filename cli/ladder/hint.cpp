#include <fmt/format.h>

#include <iostream>

#include "gladder/ladder/puzzle.h"
#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "output.h"

namespace gladder::cli {
namespace {

Exit run_hint(const Arguments& arguments) {
  const ladder::WordGraph graph = load_word_graph(arguments);
  const std::optional<ladder::Lexicon> common = load_common_words(graph, arguments);
  const ladder::LadderSet ladders =
      ladder::solve_politely(graph, *arguments.text("FROM"), *arguments.text("TO"));
  const std::optional<std::string> next = ladders.hint_with(common.value_or(graph.lexicon()));
  if (arguments.has("--json")) {
    std::cout << ladders.fields().add("hint", next).to_json() << '\n';
  } else if (next) {
    std::cout << *next << '\n';
  }
  if (next) return Exit::kAnswer;
  note(fmt::format("no hint: {}",
                   ladders.empty() ? ladders.explanation() : "that is the goal already"));
  return Exit::kNone;
}

}  // namespace

Command ladder_hint_command() {
  return {"hint",
          "Give a good next word",
          with_list_options({
              {"FROM", "The word that you are on"},
              {"TO", "The goal"},
              common_option(),
              {"--json", "Answer in JSON"},
          }),
          {"gladder ladder hint cold warm"},
          run_hint};
}

}  // namespace gladder::cli
