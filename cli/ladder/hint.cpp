#include <fmt/format.h>

#include <iostream>

#include "ladder/commands.h"
#include "ladder/shared_options.h"
#include "output.h"

namespace gladder::cli {
namespace {

Exit run_hint(const Arguments& arguments) {
  const ladder::LadderSet ladders = ladder::solve_politely(
      load_word_graph(arguments), *arguments.text("FROM"), *arguments.text("TO"));
  const std::optional<std::string> next = ladders.hint();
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
              {"--json", "Answer in JSON"},
          }),
          {"gladder ladder hint cold warm"},
          run_hint};
}

}  // namespace gladder::cli
