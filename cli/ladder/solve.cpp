#include <fmt/format.h>

#include <iostream>
#include <utility>

#include "gladder/error.h"
#include "gladder/ladder/render.h"
#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

constexpr int kLaddersOnTerminal = 20;
constexpr std::int64_t kMaxSample = 1'000'000;

using LadderVisitor = std::function<bool(const ladder::Ladder&)>;

ladder::GraphFormat graph_format_for(const Arguments& arguments) {
  const std::string format = output_format_name(arguments);
  if (format == "json") return ladder::GraphFormat::json;
  if (format == "dot" || format == "gv") return ladder::GraphFormat::dot;
  if (format == "svg") return ladder::GraphFormat::svg;
  throw InputError(
      fmt::format("{}: a graph is written as json, dot or svg; end the name with one "
                  "of those, or give it to --format",
                  *arguments.text("--output")));
}

/// One `solve`, from its options to its output.
class SolveJob {
 public:
  explicit SolveJob(const Arguments& arguments)
      : arguments_(arguments),
        limit_(arguments.big_count("--limit")),
        nth_(arguments.big_count("--nth")),
        sample_(arguments.integer("--sample", 0, kMaxSample)),
        extra_steps_(arguments.integer("--longer", 0)),
        exact_steps_(arguments.integer("--steps", 0)),
        constraints_(read_constraints(arguments)),
        query_(read_query(arguments)),
        ladders_(ladder::solve(query_.graph, query_.from, query_.to, constraints_)) {}

  [[nodiscard]] const ladder::LadderSet& ladders() const { return ladders_; }

  Exit print() {
    if (nth_ == 0) throw InputError("--nth counts from 1");
    std::string trouble = ladders_.explanation();
    if (trouble.empty() && nth_ > ladders_.count()) {
      trouble = fmt::format("--nth {} is past the last of {}", nth_->to_string(),
                            counted(ladders_.count(), "ladder"));
    } else if (trouble.empty() && extra_steps_ && !has_longer_ladder()) {
      trouble =
          "every way through the --via words that is short enough repeats a word; try other words, "
          "or a greater --longer";
    } else if (trouble.empty() && exact_steps_ && !has_longer_ladder()) {
      trouble = fmt::format("none has exactly {} without repeating a word; the shortest has {}",
                            counted(*exact_steps_, "step"), *ladders_.steps());
    }

    if (trouble.empty() && arguments_.has("--best") && !query_.graph.lexicon().has_frequencies())
      note("the list has no frequencies, so all ladders tie");
    if (arguments_.has("--json")) {
      print_json(trouble);
    } else if (arguments_.has("--count")) {
      const BigInt total = count();
      erase_progress_bar();
      std::cout << total << '\n';
    } else if (trouble.empty() && arguments_.has("--required")) {
      for (const std::string& word : ladders_.required_words()) std::cout << word << '\n';
    } else if (arguments_.has("--problem")) {
      print_array(trouble);
    } else if (trouble.empty()) {
      print_text();
    }
    if (trouble.empty()) return Exit::kAnswer;
    note("no ladder: " + trouble);
    return Exit::kNone;
  }

 private:
  [[nodiscard]] bool may_be_longer() const { return extra_steps_ || exact_steps_; }
  [[nodiscard]] std::size_t given_steps() const {
    return exact_steps_ ? *exact_steps_ : *extra_steps_;
  }

  void for_each_longer(const LadderVisitor& visit) const {
    ProgressBar bar("Searching");
    const auto search =
        exact_steps_ ? ladder::for_each_ladder_of_steps : ladder::for_each_ladder_within;
    search(query_.graph, ladders_.from(), ladders_.to(), given_steps(), constraints_, visit,
           {.progress = bar.callback()});
  }

  [[nodiscard]] bool has_longer_ladder() const {
    if (extra_steps_ && constraints_.via.empty()) return true;
    bool found = false;
    for_each_longer([&](const ladder::Ladder&) {
      found = true;
      return false;
    });
    return found;
  }

  [[nodiscard]] BigInt count() const {
    if (!may_be_longer()) return ladders_.count();
    ProgressBar bar("Counting");
    const auto search = exact_steps_ ? ladder::count_ladders_of_steps : ladder::count_ladders;
    const std::optional<BigInt> total =
        search(query_.graph, ladders_.from(), ladders_.to(), given_steps(), constraints_,
               {.progress = bar.callback()});
    if (total) return *total;
    throw InputError(
        fmt::format("{0} counts ladders by listing them, and there are more than 10 million; drop "
                    "{0} to count the shortest, or list some with --limit N and without --count or "
                    "--json",
                    exact_steps_ ? "--steps" : "--longer"));
  }

  /// Shows the ladders that the options choose. Returns false if `limit` cut them short.
  bool list(std::optional<BigInt> limit, const ShowLadder& show) {
    const LadderVisitor visit = [&](const ladder::Ladder& ladder) {
      if (limit) *limit -= 1;
      if (limit && *limit < 0) return false;
      erase_progress_bar();
      show(ladder);
      return true;
    };
    if (may_be_longer()) {
      for_each_longer(visit);
    } else if (nth_) {
      visit(ladders_.at(*nth_ - 1));
    } else if (arguments_.has("--best")) {
      visit(ladders_.best());
    } else if (sample_) {
      for (const auto& ladder : ladders_.sample(*sample_, read_ladder_seed(arguments_)))
        visit(ladder);
    } else {
      for (auto ladder = ladders_.begin(); ladder != ladders_.end() && visit(*ladder);) ++ladder;
    }
    return !limit || *limit >= 0;
  }

  [[nodiscard]] std::optional<BigInt> limit_or(int usual) const {
    return limit_ || sample_ ? limit_ : usual;
  }

  void print_json(const std::string& trouble) {
    Record answer = ladders_.fields().set("count", count());
    if (exact_steps_) answer.set("steps", trouble.empty() ? exact_steps_ : std::nullopt);
    if (arguments_.has("--required")) answer.add("required", ladders_.required_words());
    const auto chosen = [&](const ShowLadder& show) {
      if (trouble.empty()) list(limit_or(kLaddersInJson), show);
    };
    std::cout << (arguments_.has("--count") ? answer.to_json() : json_with_ladders(answer, chosen))
              << '\n';
  }

  /// As the judge prints its answer. It streams, because there may be more ladders than memory.
  void print_array(const std::string& trouble) {
    std::cout << '[';
    const char* comma = "";
    if (trouble.empty()) {
      list(limit_, [&](const ladder::Ladder& ladder) {
        std::cout << std::exchange(comma, ",") << Value(ladder).to_json();
      });
    }
    std::cout << "]\n";
  }

  void print_text() {
    const bool terminal = is_terminal(Stream::kOut);
    const bool colour = wants_colour();
    const bool all =
        list(terminal ? limit_or(kLaddersOnTerminal) : limit_, [&](const ladder::Ladder& ladder) {
          std::cout << ladder_text(ladders_.lexicon(), ladder, colour) << '\n';
        });
    if (!terminal) return;
    std::cout << fmt::format(
        "{} of {}{}\n", counted(ladders_.count(), may_be_longer() ? "shortest ladder" : "ladder"),
        counted(*ladders_.steps(), "step"), all ? "" : "; --limit N or a pipe gives more");
  }

  const Arguments& arguments_;
  std::optional<BigInt> limit_;
  std::optional<BigInt> nth_;
  std::optional<std::int64_t> sample_;
  std::optional<std::int64_t> extra_steps_;
  std::optional<std::int64_t> exact_steps_;
  ladder::Constraints constraints_;
  Query query_;
  ladder::LadderSet ladders_;
};

Exit run_solve(const Arguments& arguments) {
  allow_only_one_of(arguments,
                    {"--sample", "--nth", "--best", "--longer", "--steps", "--required"});
  allow_only_one_of(arguments, {"--output", "--longer", "--steps"});
  const std::optional<std::string> file = arguments.text("--output");
  if (!file) return SolveJob(arguments).print();

  const ladder::GraphFormat format = graph_format_for(arguments);
  Output output(*file);
  SolveJob job(arguments);
  if (job.ladders().empty()) return job.print();
  write_harmlessly(output.stream(),
                   [&](std::ostream& out) { ladder::write_graph(out, job.ladders(), format); });
  output.commit();
  // The graph stands for the full list, which could be endless.
  for (const char* also :
       {"--json", "--count", "--limit", "--sample", "--nth", "--best", "--required"}) {
    if (arguments.has(also) && file != "-") return job.print();
  }
  return Exit::kAnswer;
}

}  // namespace

Command ladder_solve_command() {
  return {
      "solve",
      "Find, count, rank or draw the shortest ladders between two words",
      with_constraint_options({
          {"FROM", "The first word, which need not be in the list", "--problem"},
          {"TO", "The last word", "--problem"},
          {"--problem FILE", "Instead of FROM and TO: beginWord, endWord and wordList, as posed"},
          {"--count", "Only count the ladders"},
          {"--limit N", "List at most N ladders"},
          {"--nth K", "Give the K-th ladder, from 1"},
          {"--sample N", "Draw N ladders, uniformly and independently"},
          {"--seed S", "The same seed gives the same sample"},
          {"--best", "Give the ladder with the commonest words"},
          {"--required", "Give the words that every shortest ladder passes"},
          {"--longer N", "Include ladders up to N steps longer that repeat no word"},
          {"--steps N", "Give the ladders of exactly N steps that repeat no word"},
          {"-o,--output FILE", "Write the layered graph: .svg, .dot or .json"},
          {"--format NAME", "The graph's format, whatever its name: svg, dot or json"},
          {"--json", "Answer in JSON"},
      }),
      {"gladder ladder solve cold warm",
       "gladder ladder solve hit cog --words hot,dot,dog,lot,log,cog --json",
       "gladder ladder solve --problem pasted.txt", "gladder ladder solve head tail -o ladders.svg",
       "gladder ladder solve seed flower --moves change,insert,delete --best"},
      run_solve};
}

}  // namespace gladder::cli
