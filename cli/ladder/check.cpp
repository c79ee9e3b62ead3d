#include <fmt/format.h>

#include <iostream>

#include "harmless.h"
#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"

namespace gladder::cli {
namespace {

Exit run_check(const Arguments& arguments) {
  const ladder::Ladder words = split_words(arguments.all("WORD"));
  const ladder::WordGraph graph = load_word_graph(arguments);
  const std::optional<ladder::Lexicon> common = load_common_words(graph, arguments);
  const ladder::Verdict verdict =
      ladder::check_with(graph, common.value_or(graph.lexicon()), words);
  const std::size_t steps = words.size() - 1;
  if (arguments.has("--json")) {
    Record answer = verdict.fields().add("steps", steps);
    if (!verdict.wrong_step) answer.set("problem", nullptr);
    std::cout << answer.to_json() << '\n';
  } else if (verdict.wrong_step) {
    std::cout << fmt::format("wrong at step {}: {}\n", *verdict.wrong_step,
                             harmless(verdict.problem));
  } else {
    std::cout << fmt::format("valid: {}, {} (par {})\n", counted(steps, "step"),
                             against_par(steps, *verdict.par), *verdict.par)
              << remarks_on(verdict);
  }
  return verdict.wrong_step ? Exit::kNone : Exit::kAnswer;
}

}  // namespace

Command ladder_check_command() {
  return {"check",
          "Check a ladder and compare it with par",
          with_list_options({
              {"WORD...", "The ladder, both ends included"},
              common_option(),
              {"--json", "Answer in JSON"},
          }),
          {"gladder ladder check cold cord card ward warm"},
          run_check};
}

}  // namespace gladder::cli
