#include <fmt/format.h>

#include <iostream>

#include "ladder/commands.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"
#include "output.h"

namespace gladder::cli {
namespace {

Exit run_puzzle(const Arguments& arguments) {
  const ladder::WordGraph graph = load_word_graph(arguments);
  const std::optional<ladder::Puzzle> puzzle = puzzle_for(graph, arguments);
  if (!puzzle) return Exit::kNone;
  const ladder::Ladder& solution = puzzle->solution;
  if (arguments.has("--json")) {
    Record answer = puzzle->fields();
    if (arguments.has("--solution")) answer.add("solution", solution);
    std::cout << answer.to_json() << '\n';
    return Exit::kAnswer;
  }
  std::cout << fmt::format("{} -> {} in {} (seed {})\n", solution.front(), solution.back(),
                           counted(solution.size() - 1, "step"), puzzle->seed);
  if (arguments.has("--solution")) std::cout << ladder_text(solution, wants_colour()) << '\n';
  return Exit::kAnswer;
}

}  // namespace

Command ladder_puzzle_command() {
  return {"puzzle",
          "Set a puzzle from common words",
          with_puzzle_options({
              {"--solution", "Show a solution too"},
              {"--json", "Answer in JSON"},
          }),
          {"gladder ladder puzzle --date today",
           "gladder ladder puzzle --length 5 --par 7 --unique --seed 1 --solution"},
          run_puzzle};
}

}  // namespace gladder::cli
