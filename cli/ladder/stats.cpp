#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "gladder/ladder/statistics.h"
#include "ladder/commands.h"
#include "ladder/list_options.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

void export_components(const ladder::WordGraph& graph, std::ostream& out) {
  std::size_t number = 0;
  ladder::for_each_component(graph, [&](const std::vector<std::string>& words) {
    ++number;
    for (const std::string& word : words) out << word << '\t' << number << '\n';
  });
}

void export_edges(const ladder::WordGraph& graph, std::ostream& out) {
  ladder::for_each_edge(graph, [&](const std::string& from, const std::string& to) {
    out << from << '\t' << to << '\n';
  });
}

void print_statistics(const ladder::Statistics& totals,
                      const std::optional<ladder::Diameter>& diameter) {
  const auto row = [](std::string_view name, const auto& value) {
    std::cout << fmt::format("{:<19}{}\n", name, value);
  };
  const Record figures = fields_of(totals, std::nullopt);
  for (auto [name, value] : figures.fields()) {
    std::ranges::replace(name, '_', ' ');
    if (const auto* number = std::get_if<std::int64_t>(&value.content())) row(name, *number);
  }
  if (totals.words == 0) return;
  const double mean = 2 * static_cast<double>(totals.edges) / static_cast<double>(totals.words);
  row("degree", fmt::format("mean {:.2f}, greatest {} ({})", mean, totals.degrees.size() - 1,
                            totals.best_connected));
  if (!diameter) return;
  row("diameter",
      fmt::format("{}, reached by {}", diameter->steps, counted(diameter->pair_count, "pair")));
  constexpr std::size_t kPairsShown = 10;
  for (std::size_t i = 0; i < std::min(kPairsShown, diameter->pairs.size()); ++i) {
    row("", diameter->pairs[i].first + " " + diameter->pairs[i].second);
  }
  if (diameter->pair_count > kPairsShown) row("", "... (--json lists more)");
}

Exit run_stats(const Arguments& arguments) {
  const int threads = read_ladder_threads(arguments);
  const std::optional<std::int64_t> length = arguments.integer("--length", 1);
  require_separate_files(arguments, {"--components", "--edges"});
  std::optional<Output> components(arguments.text("--components"));
  std::optional<Output> edges(arguments.text("--edges"));
  ladder::WordGraph graph = load_word_graph(arguments);
  const Exit status = graph.lexicon().size() > 0 ? Exit::kAnswer : Exit::kNone;
  if (length) graph = ladder::WordGraph(graph.lexicon().of_length(*length), graph.moves());

  if (components) {
    export_components(graph, components->stream());
    components->commit();
  }
  if (edges) {
    export_edges(graph, edges->stream());
    edges->commit();
  }
  if (arguments.text("--components") == "-" || arguments.text("--edges") == "-") return status;

  const ladder::Statistics totals = ladder::statistics(graph);
  std::optional<ladder::Diameter> diameter;
  if (!arguments.has("--no-diameter")) {
    ProgressBar bar("Diameter");
    diameter =
        ladder::diameter_within(graph, Context{.threads = threads, .progress = bar.callback()});
  }
  if (arguments.has("--json")) {
    std::cout << fields_of(totals, diameter).to_json() << '\n';
  } else {
    print_statistics(totals, diameter);
  }
  return status;
}

}  // namespace

Command ladder_stats_command() {
  return {"stats",
          "Measure the graph of a list: components, degrees and diameter",
          with_list_options({
              {"--length N", "Only the words of N letters"},
              {"--components FILE", "Write each word and the number of its component"},
              {"--edges FILE", "Write each pair of neighbours"},
              {"--no-diameter", "Skip the diameter, which is slow on huge, regular graphs"},
              {"--threads N", "Threads to use (default: one for each core)"},
              {"--json", "Answer in JSON"},
          }),
          {"gladder ladder stats --length 5",
           "gladder ladder stats --dict words.txt --edges edges.tsv"},
          run_stats};
}

}  // namespace gladder::cli
