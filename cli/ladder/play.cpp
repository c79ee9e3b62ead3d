#include <fmt/format.h>

#include <iostream>

#include "gladder/error.h"
#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "ladder/puzzle_options.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

constexpr std::string_view kGameHelp =
    "Type the next word, or: ? for a hint, < to undo, ! to give up.\n";

class LadderGame {
 public:
  LadderGame(const ladder::WordGraph& graph, ladder::Lexicon common, ladder::Ladder solution)
      : graph_(graph),
        common_(std::move(common)),
        solution_(std::move(solution)),
        climbed_{solution_.front()} {}

  /// Returns whether the player reached the goal.
  bool play() {
    std::cout << fmt::format("Get from {} to {}. Par is {}.\n{}", harmless(solution_.front()),
                             goal(), par(), kGameHelp);
    while (climbed_.back() != goal()) {
      std::cout << fmt::format("{} ... {} > ", text_of(climbed_), goal()) << std::flush;
      std::string line;
      if (!std::getline(std::cin, line) || !is_terminal(Stream::kIn))
        std::cout << harmless(line) << '\n';
      const std::vector<std::string> entries = split_words({line});
      if (!std::cin || entries == std::vector<std::string>{"!"}) {
        std::cout << "One way: " << text_of(solution_) << '\n';
        return false;
      }
      if (entries.empty()) std::cout << kGameHelp;
      for (const std::string& entry : entries) {
        if (climbed_.back() == goal() || !obey(entry)) break;
      }
    }
    const std::size_t steps = climbed_.size() - 1;
    std::cout << fmt::format("{}\nSolved in {}, {}, with {}.\n", text_of(climbed_),
                             counted(steps, "step"), against_par(steps, par()),
                             counted(hints_, "hint"))
              << remarks_on(ladder::check_with(graph_, common_, climbed_));
    return true;
  }

 private:
  [[nodiscard]] const std::string& goal() const { return solution_.back(); }
  [[nodiscard]] std::size_t par() const { return solution_.size() - 1; }
  [[nodiscard]] std::string text_of(const ladder::Ladder& words) const {
    return ladder_text(graph_.lexicon(), words, colour_);
  }

  /// Returns false if the entry was refused.
  bool obey(const std::string& entry) {
    if (entry == "?") {
      give_hint();
    } else if (entry == "<") {
      if (climbed_.size() > 1) climbed_.pop_back();
    } else if (const std::string problem = problem_with(entry); !problem.empty()) {
      std::cout << "No: " << harmless(problem) << '\n';
      return false;
    } else {
      climbed_.push_back(graph_.lexicon().normalise(entry));
    }
    return true;
  }

  [[nodiscard]] std::string problem_with(const std::string& word) const {
    try {
      // A word that may only end a ladder must not pass for the last.
      const bool is_goal = graph_.lexicon().normalise(word) == goal();
      const ladder::Verdict verdict = is_goal
                                          ? ladder::check(graph_, {climbed_.back(), word})
                                          : ladder::check(graph_, {climbed_.back(), word, goal()});
      return verdict.wrong_step == 1 ? verdict.problem : "";
    } catch (const InputError& error) {
      return error.what();  // A garbled line should not end the game.
    }
  }

  void give_hint() {
    const ladder::LadderSet ladders = ladder::solve_politely(graph_, climbed_.back(), goal());
    ++hints_;
    std::cout << (ladders.empty()
                      ? "There is no way on from here; go back with <.\n"
                      : fmt::format("Try {}. The goal is {} away.\n", *ladders.hint_with(common_),
                                    counted(*ladders.steps(), "step")));
  }

  const ladder::WordGraph& graph_;
  ladder::Lexicon common_;
  ladder::Ladder solution_;
  ladder::Ladder climbed_;
  std::size_t hints_ = 0;
  bool colour_ = wants_colour();
};

std::optional<ladder::Ladder> solution_to_play(const ladder::WordGraph& graph,
                                               const std::optional<ladder::Lexicon>& common,
                                               const Arguments& arguments) {
  if (!arguments.has("FROM")) {
    const std::vector<ladder::Puzzle> puzzles = puzzles_for(graph, common, arguments);
    return puzzles.empty() ? std::nullopt : std::optional(puzzles.front().solution);
  }
  if (!arguments.has("TO")) throw InputError("give both ends, or neither to be set a puzzle");
  for (const char* option : {"--goal", "--difficulty"})
    allow_only_one_of(arguments, {"TO", option});
  const ladder::LadderSet ladders =
      ladder::solve_politely(graph, *arguments.text("FROM"), *arguments.text("TO"));
  if (!ladders.empty()) return ladders.best_with(common.value_or(graph.lexicon()));
  note("no ladder: " + ladders.explanation());
  return std::nullopt;
}

Exit run_play(const Arguments& arguments) {
  if (lists_from_stdin(arguments) > 0) {
    throw InputError("the game reads your moves from stdin; put the list in a file");
  }
  const ladder::WordGraph graph = load_word_graph(arguments);
  const std::optional<ladder::Lexicon> common = load_common_words(graph, arguments);
  std::optional<ladder::Ladder> solution = solution_to_play(graph, common, arguments);
  if (!solution) return Exit::kNone;
  release_stop_signals();
  LadderGame game(graph, common.value_or(graph.lexicon()), std::move(*solution));
  return game.play() ? Exit::kAnswer : Exit::kNone;
}

}  // namespace

Command ladder_play_command() {
  return {"play",
          "Play a puzzle in the terminal",
          with_puzzle_options({
              {"[FROM]", "The first word, if you want to choose the ends"},
              {"[TO]", "The goal"},
          }),
          {"gladder ladder play --date today", "gladder ladder play head tail"},
          run_play};
}

}  // namespace gladder::cli
