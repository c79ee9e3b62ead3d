#include "ladder/puzzle_options.h"

#include <fmt/format.h>

#include <ctime>

#include "ladder/list_options.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

/// The value of --date, with "today" spelled out. Empty if there is none.
std::string read_date(const Arguments& arguments) {
  if (arguments.text("--date") != "today") return arguments.text("--date").value_or("");
  const std::time_t now = std::time(nullptr);
  std::tm day = {};
  localtime_r(&now, &day);
  return fmt::format("{:04}-{:02}-{:02}", day.tm_year + 1900, day.tm_mon + 1, day.tm_mday);
}

std::uint64_t read_puzzle_seed(const Arguments& arguments) {
  const bool by_date = arguments.has("--date") && !arguments.has("--seed");
  return by_date ? ladder::seed_for_date(read_date(arguments)) : read_ladder_seed(arguments);
}

bool has_range_of_pars(const Arguments& arguments) {
  const std::string par = arguments.text("--par").value_or("");
  // "4-6" is meant as one, and should be told how to write it.
  return par.find("..") != std::string::npos || par.find('-', 1) != std::string::npos;
}

std::vector<ladder::Puzzle> single_puzzle(const ladder::WordGraph& graph,
                                          const Arguments& arguments, const Context& context) {
  allow_only_one_of(arguments, {"--seed", "--date"});
  ladder::PuzzleOptions options;
  options.length = arguments.integer("--length", 1).value_or(options.length);
  options.par = arguments.integer("--par", 1).value_or(options.par);
  options.unique = arguments.has("--unique");
  options.rare_words = arguments.has("--rare-words");
  options.seed = read_puzzle_seed(arguments);

  if (const auto puzzle = ladder::set_puzzle(graph, options, context)) return {*puzzle};
  note(fmt::format("the list has no {}puzzle of {} with par {}; try another --length or --par{}",
                   options.unique ? "unique " : "", counted(options.length, "letter"), options.par,
                   options.rare_words ? "" : ", or --rare-words"));
  return {};
}

std::vector<ladder::Puzzle> series_of_puzzles(const ladder::WordGraph& graph,
                                              const std::optional<ladder::Lexicon>& common,
                                              const Arguments& arguments, const Context& context) {
  allow_only_one_of(arguments, {"--common", "--rare-words"});
  ladder::SeriesOptions options;
  options.number = arguments.integer("--number", 1).value_or(1);
  options.length = arguments.integer("--length", 1);
  if (has_range_of_pars(arguments)) {
    options.par = ladder::Range::parse(*arguments.text("--par"));
  } else if (const auto par = arguments.integer("--par", 1)) {
    options.par.least = options.par.most = *par;
  }
  if (const auto difficulty = arguments.text("--difficulty")) {
    options.difficulty = ladder::Range::parse_difficulty(*difficulty);
  }
  options.goal = arguments.text("--goal").value_or("");
  options.common = common;
  options.unique = arguments.has("--unique");
  options.rare_words = arguments.has("--rare-words");
  options.seed = read_puzzle_seed(arguments);
  options.first_date = read_date(arguments);

  ladder::Series series = ladder::set_series(graph, options, context);
  print_notes(series.notes);
  if (series.puzzles.empty()) {
    note(fmt::format("the list has {}, not {}; try another --par, --length or --difficulty{}",
                     counted(series.available, "such puzzle"), options.number,
                     common || options.rare_words ? ", or more words" : ", or --rare-words"));
  }
  return std::move(series.puzzles);
}

}  // namespace

std::vector<Parameter> with_puzzle_options(std::vector<Parameter> parameters) {
  return with_list_options(
      extended(std::move(parameters),
               {{"--length N", "Letters in a word (default 4)"},
                {"--par N", "Steps in the shortest ladder (default 5), or a range such as 4..6"},
                {"--goal WORD", "The word to end on"},
                {"--difficulty LEVEL", "easy, medium or hard, or points such as 8..11"},
                {"--unique", "Only one ladder may make par"},
                common_option(),
                {"--rare-words", "Par may need rare words"},
                {"--seed S", "The same seed gives the same puzzle"},
                {"--date DATE", "The puzzle of a day: 2025-03-14, or today"}}));
}

std::vector<ladder::Puzzle> puzzles_for(const ladder::WordGraph& graph,
                                        const std::optional<ladder::Lexicon>& common,
                                        const Arguments& arguments) {
  const bool is_series = arguments.has("--number") || common || arguments.has("--goal") ||
                         arguments.has("--difficulty") || has_range_of_pars(arguments);
  ProgressBar bar("Searching");
  const Context context{.progress = bar.callback()};
  return is_series ? series_of_puzzles(graph, common, arguments, context)
                   : single_puzzle(graph, arguments, context);
}

}  // namespace gladder::cli
