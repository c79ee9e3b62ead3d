#include <fmt/format.h>

#include <iostream>

#include "gladder/error.h"
#include "gladder/ladder/render.h"
#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "ladder/puzzle_options.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"
#include "output.h"

namespace gladder::cli {
namespace {

/// Nullopt if the puzzles are only to be printed.
std::optional<ladder::PuzzleFormat> puzzle_format_for(const Arguments& arguments) {
  std::optional<ladder::PuzzleFormat> format;
  if (arguments.has("--output"))
    format = ladder::puzzle_format_named(output_format_name(arguments));
  if (!format && arguments.has("--format"))
    throw InputError("--format is for a file; add -o FILE, or -o -");
  for (const char* option : {"--hints", "--title", "--instructions", "--answers-title"}) {
    if (format == ladder::PuzzleFormat::html || !arguments.has(option)) continue;
    throw InputError(fmt::format("{} is for a worksheet; add -o FILE.html", option));
  }
  return format;
}

ladder::Worksheet read_worksheet(const Arguments& arguments, ladder::Moves moves) {
  ladder::Worksheet sheet = ladder::Worksheet::for_moves(moves);
  sheet.title = arguments.text("--title").value_or(sheet.title);
  sheet.instructions = arguments.text("--instructions").value_or(sheet.instructions);
  sheet.answers_title = arguments.text("--answers-title").value_or(sheet.answers_title);
  sheet.hints = arguments.has("--hints");
  return sheet;
}

std::string puzzle_text(const ladder::Puzzle& puzzle) {
  const std::string task =
      fmt::format("{} -> {} in {}", puzzle.solution.front(), puzzle.solution.back(),
                  counted(puzzle.solution.size() - 1, "step"));
  if (!puzzle.difficulty) return fmt::format("{} (seed {})", task, puzzle.seed);
  const ladder::Difficulty& hard = *puzzle.difficulty;
  return fmt::format("{}{}{} ({}, {}: {}, {}, {})", puzzle.date, puzzle.date.empty() ? "" : " ",
                     task, hard.level(), hard.points, counted(hard.detours, "detour"),
                     counted(hard.routes, "route"), counted(hard.rare_words, "rare word"));
}

void print_puzzle(const ladder::Lexicon& lexicon, const ladder::Puzzle& puzzle,
                  const Arguments& arguments) {
  if (arguments.has("--json")) {
    Record answer = puzzle.fields();
    if (arguments.has("--solution")) answer.add("solution", puzzle.solution);
    std::cout << answer.to_json() << '\n';
    return;
  }
  std::cout << puzzle_text(puzzle) << '\n';
  if (arguments.has("--solution")) {
    std::cout << ladder_text(lexicon, puzzle.solution, wants_colour()) << '\n';
  }
}

Exit run_puzzle(const Arguments& arguments) {
  const std::optional<ladder::PuzzleFormat> format = puzzle_format_for(arguments);
  std::optional<Output> output(arguments.text("--output"));
  const ladder::WordGraph graph = load_word_graph(arguments);
  const std::vector<ladder::Puzzle> puzzles =
      puzzles_for(graph, load_common_words(graph, arguments), arguments);
  if (puzzles.empty()) return Exit::kNone;

  if (output) {
    ladder::write_puzzles(output->stream(), graph.lexicon(), puzzles, *format,
                          read_worksheet(arguments, graph.moves()));
    output->commit();
  }
  if (!output || (arguments.has("--json") && arguments.text("--output") != "-")) {
    for (const ladder::Puzzle& puzzle : puzzles) print_puzzle(graph.lexicon(), puzzle, arguments);
  }
  const bool shows_seed = arguments.has("--json") || (!output && !puzzles.front().difficulty);
  if (!shows_seed && !arguments.has("--seed") && !arguments.has("--date")) {
    note(fmt::format("--seed {} gives the same again", puzzles.front().seed));
  }
  return Exit::kAnswer;
}

}  // namespace

Command ladder_puzzle_command() {
  return {"puzzle",
          "Set a puzzle, or a series of them, from common words",
          with_puzzle_options({
              {"--number N", "Set N puzzles with no repeat; with --date, one a day from then"},
              {"--solution", "Show a solution too"},
              {"-o,--output FILE", "Write them with solutions: .csv, .json, or .html to print"},
              {"--format NAME", "The file's format, whatever its name: csv, json or html"},
              {"--hints", "On a worksheet, shade the letter that each step changes"},
              {"--title TEXT", "The worksheet's title"},
              {"--instructions TEXT", "The line below it"},
              {"--answers-title TEXT", "The title of its answers"},
              {"--json", "Answer in JSON, one object a line"},
          }),
          {"gladder ladder puzzle --date today",
           "gladder ladder puzzle --length 5 --par 7 --unique --seed 1 --solution",
           "gladder ladder puzzle --number 365 --date 2027-01-01 --par 4..6 -o year.csv",
           "gladder ladder puzzle --number 12 --difficulty easy --par 4 --hints -o sheet.html"},
          run_puzzle};
}

}  // namespace gladder::cli
