#include <fmt/format.h>

#include <iostream>

#include "gladder/error.h"
#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

std::string batch_json(const ladder::LadderSet& ladders, std::optional<std::int64_t> limit) {
  if (!limit) return ladders.fields().to_json();
  return json_with_ladders(ladders.fields(), [&](const ShowLadder& show) {
    for (auto ladder = ladders.begin(); ladder != ladders.end() && (*limit)-- > 0; ++ladder) {
      show(*ladder);
    }
  });
}

std::string batch_row(const ladder::LadderSet& ladders, std::int64_t limit) {
  std::string row = fmt::format("{}\t{}\t{}\t{}", ladders.from(), ladders.to(),
                                ladders.empty() ? "-" : std::to_string(*ladders.steps()),
                                ladders.count().to_string());
  for (auto ladder = ladders.begin(); ladder != ladders.end() && limit-- > 0; ++ladder) {
    row += '\t' + ladder_text(ladders.lexicon(), *ladder);
  }
  return row;
}

Exit run_batch(const Arguments& arguments) {
  if (arguments.text("PAIRS") == "-" && lists_from_stdin(arguments) > 0) {
    throw InputError("the pairs and the list cannot both come from stdin; put one in a file");
  }
  const bool json = arguments.has("--json");
  std::optional<std::int64_t> limit =
      arguments.integer("--limit", 0).value_or(json ? kLaddersInJson : 1);
  if (arguments.has("--count")) limit.reset();
  const int threads = read_ladder_threads(arguments);
  const auto [pairs, notes] =
      ladder::PairsFile::load(*arguments.text("PAIRS"), arguments.text("--encoding").value_or(""));
  print_notes(notes);
  const ladder::WordGraph graph = load_word_graph(arguments);

  ProgressBar bar("Solving");
  ladder::solve_batch_within(
      graph, pairs, read_constraints(arguments),
      [&](const ladder::LadderSet& ladders) {
        return json ? batch_json(ladders, limit) : batch_row(ladders, limit.value_or(0));
      },
      [](const std::string& answer) {
        erase_progress_bar();
        std::cout << answer << '\n';
      },
      {.threads = threads, .progress = bar.callback()});
  return Exit::kAnswer;
}

}  // namespace

Command ladder_batch_command() {
  return {"batch",
          "Answer many pairs from one index, on all cores",
          with_constraint_options({
              {"PAIRS", "A file with two words a line, or - for stdin"},
              {"--count", "Give only the steps and the count"},
              {"--limit N", "Ladders to list for each pair (default 1, or 1,000 in JSON)"},
              {"--threads N", "Threads to use (default: one for each core)"},
              {"--json", "Answer in JSON, one object a line"},
          }),
          {"gladder ladder batch pairs.txt --count",
           "gladder ladder batch pairs.txt --dict tags.fasta --json"},
          run_batch};
}

}  // namespace gladder::cli
