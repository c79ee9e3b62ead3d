#include "ladder/shared_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <random>

#include "gladder/error.h"
#include "gladder/ladder/problem.h"
#include "ladder/wording.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

std::vector<Parameter> extended(std::vector<Parameter> own, const std::vector<Parameter>& more) {
  own.insert(own.end(), more.begin(), more.end());
  return own;
}

void report_skipped(const ladder::Lexicon& lexicon, std::string_view source) {
  constexpr std::array<std::string_view, 4> kReasons = {"not all letters and digits", "capitalised",
                                                        "duplicate", "header"};
  std::size_t total = 0;
  std::string reasons;
  for (const ladder::Skipped& skipped : lexicon.skipped()) {
    reasons += fmt::format("{}{} {} ('{}'{})", total > 0 ? ", " : "", skipped.count,
                           kReasons.at(static_cast<std::size_t>(skipped.reason)), skipped.example,
                           skipped.count > 1 ? ", ..." : "");
    total += skipped.count;
  }
  if (total == 0) return;
  note(fmt::format("{}: read {}, skipped {}: {}", source, counted(lexicon.size(), "word"), total,
                   reasons));
}

ladder::Lexicon lexicon_of_words(const std::vector<std::string>& texts,
                                 const ladder::Spelling& spelling) {
  if (!ladder::is_problem(texts.back()))
    return ladder::Lexicon::from_words(split_words(texts), spelling);
  try {
    return ladder::Lexicon::parse(texts.back(), "--words", spelling);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, and give it to --problem in single quotes", error.what()));
  }
}

/// Every ladder command makes its graph here. None has work to save, so none need linger.
ladder::WordGraph graph_of(const ladder::Lexicon& lexicon, ladder::Moves moves) {
  stop_by_force_if_late();
  return ladder::WordGraph(lexicon, moves);
}

ladder::Moves read_moves(const Arguments& arguments) {
  return ladder::Moves::parse(arguments.text("--moves").value_or("change"));
}

std::string local_date() {
  const std::time_t now = std::time(nullptr);
  std::tm day = {};
  localtime_r(&now, &day);
  return fmt::format("{:04}-{:02}-{:02}", day.tm_year + 1900, day.tm_mon + 1, day.tm_mday);
}

}  // namespace

std::vector<Parameter> with_list_options(std::vector<Parameter> parameters) {
  return extended(std::move(parameters),
                  {{"-d,--dict FILE", "The word list, or - for stdin (default: built-in English)"},
                   {"--words W,..", "The word list itself"},
                   {"--moves M,..", "Any of change (the default), insert, delete and anagram"},
                   {"--keep-case", "Tell capitals from small letters"},
                   {"--fold-accents", "Ignore accents"},
                   {"--drop-names", "Skip entries that start with a capital"}});
}

ladder::WordGraph load_word_graph(const Arguments& arguments) {
  allow_only_one_of(arguments, {"--dict", "--words"});
  const ladder::Moves moves = read_moves(arguments);
  const ladder::Spelling spelling{.keep_case = arguments.has("--keep-case"),
                                  .fold_accents = arguments.has("--fold-accents"),
                                  .drop_names = arguments.has("--drop-names")};
  const std::optional<std::string> file = arguments.text("--dict");
  const ladder::Lexicon lexicon = file ? ladder::Lexicon::load(*file, spelling)
                                  : arguments.has("--words")
                                      ? lexicon_of_words(arguments.all("--words"), spelling)
                                      : ladder::Lexicon::english(spelling);
  report_skipped(lexicon, file == "-" ? "stdin" : file.value_or("--words"));
  return graph_of(lexicon, moves);
}

Query read_query(const Arguments& arguments) {
  const std::optional<std::string> posed = arguments.text("--problem");
  if (!posed) return {load_word_graph(arguments), *arguments.text("FROM"), *arguments.text("TO")};
  for (const char* other : {"--dict", "--words", "--fold-accents", "--drop-names"}) {
    allow_only_one_of(arguments, {"--problem", other});
  }
  const ladder::Moves moves = read_moves(arguments);
  const ladder::Problem problem = ladder::is_problem(*posed)
                                      ? ladder::Problem::parse(*posed, "--problem")
                                      : ladder::Problem::load(*posed);
  return {graph_of(problem.lexicon, moves), problem.from, problem.to};
}

std::vector<Parameter> with_constraint_options(std::vector<Parameter> parameters) {
  return with_list_options(
      extended(std::move(parameters), {{"--avoid W,..", "Words that no ladder may use"},
                                       {"--via W,..", "Words to pass through, in this order"},
                                       {"--allow-unlisted", "The goal need not be in the list"}}));
}

ladder::Constraints read_constraints(const Arguments& arguments) {
  return {.avoid = split_words(arguments.all("--avoid")),
          .via = split_words(arguments.all("--via")),
          .allow_unlisted_goal = arguments.has("--allow-unlisted")};
}

std::vector<Parameter> with_puzzle_options(std::vector<Parameter> parameters) {
  return with_list_options(extended(
      std::move(parameters), {{"--length N", "Letters in a word (default 4)"},
                              {"--par N", "Steps in the shortest ladder (default 5)"},
                              {"--unique", "Only one ladder may make par"},
                              {"--rare-words", "Par may need rare words"},
                              {"--seed S", "The same seed gives the same puzzle"},
                              {"--date DATE", "The puzzle of a day: 2025-03-14, or today"}}));
}

std::optional<ladder::Puzzle> puzzle_for(const ladder::WordGraph& graph,
                                         const Arguments& arguments) {
  allow_only_one_of(arguments, {"--seed", "--date"});
  ladder::PuzzleOptions options;
  options.length = arguments.integer("--length", 1).value_or(options.length);
  options.par = arguments.integer("--par", 1).value_or(options.par);
  options.unique = arguments.has("--unique");
  options.rare_words = arguments.has("--rare-words");
  const std::optional<std::string> date = arguments.text("--date");
  options.seed = date ? ladder::seed_for_date(date == "today" ? local_date() : *date)
                      : read_ladder_seed(arguments);

  ProgressBar bar("Searching");
  if (auto puzzle = ladder::set_puzzle(graph, options, {.progress = bar.callback()})) return puzzle;
  note(fmt::format("the list has no {}puzzle of {} with par {}; try another --length or --par{}",
                   options.unique ? "unique " : "", counted(options.length, "letter"), options.par,
                   options.rare_words ? "" : ", or --rare-words"));
  return std::nullopt;
}

std::uint64_t read_ladder_seed(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--seed");
  if (!text) return std::random_device()();
  std::uint64_t seed = 0;
  const char* const end = text->data() + text->size();
  const auto [stop, status] = std::from_chars(text->data(), end, seed);
  if (status == std::errc() && stop == end) return seed;
  // Kept below 2^53, so that it survives a trip through JSON.
  constexpr std::uint64_t kPrime = (std::uint64_t{1} << 53) - 111;
  for (seed = 1; const unsigned char byte : *text) seed = (seed * 257 + byte) % kPrime;
  return seed;
}

int read_ladder_threads(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("--threads", 0, 1024).value_or(0));
}

std::vector<std::string> split_words(const std::vector<std::string>& texts) {
  constexpr std::string_view kBetween = ",; \t\r\n[]\"";
  std::vector<std::string> words;
  for (std::string text : texts) {
    for (const std::string_view arrow : {"->", "→"}) {
      for (std::size_t at = 0; (at = text.find(arrow, at)) != std::string::npos;) {
        text.replace(at, arrow.size(), arrow.size(), ' ');
      }
    }
    for (std::size_t at = 0; (at = text.find_first_not_of(kBetween, at)) != std::string::npos;) {
      words.push_back(text.substr(at, text.find_first_of(kBetween, at) - at));
      at += words.back().size();
    }
  }
  return words;
}

void allow_only_one_of(const Arguments& arguments, const std::vector<std::string>& names) {
  std::vector<std::string> given = names;
  std::erase_if(given, [&](const std::string& name) { return !arguments.has(name); });
  if (given.size() < 2) return;
  throw InputError(fmt::format("{} and {} do not go together; give one", given[0], given[1]));
}

}  // namespace gladder::cli
