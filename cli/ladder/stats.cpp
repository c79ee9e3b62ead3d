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

template <class Value>
void print_figure(std::string_view name, const Value& value) {
  std::cout << fmt::format("{:<19}{}\n", name, value);
}

void print_extreme(std::string_view name, std::size_t value, std::uint64_t pair_count,
                   const std::vector<ladder::WordPair>& pairs) {
  constexpr std::size_t kPairsShown = 10;
  print_figure(name, fmt::format("{}, reached by {}", value, counted(pair_count, "pair")));
  for (std::size_t i = 0; i < std::min(kPairsShown, pairs.size()); ++i) {
    print_figure("", pairs[i].first + " " + pairs[i].second);
  }
  if (pair_count > kPairsShown) print_figure("", "... (--json lists more)");
}

void print_closest(const ladder::ClosestPairs& closest) {
  if (closest.distance) {
    print_extreme("least distance", *closest.distance, closest.pair_count, closest.pairs);
  } else if (closest.more_than) {
    print_figure("least distance",
                 fmt::format("over {}; the list is too long to say more", *closest.more_than));
  }
  if (closest.duplicates > 0) print_figure("duplicates", closest.duplicates);
}

void print_statistics(const ladder::Statistics& totals,
                      const std::optional<ladder::Diameter>& diameter) {
  const Record figures = fields_of(totals, std::nullopt);
  for (auto [name, value] : figures.fields()) {
    std::ranges::replace(name, '_', ' ');
    if (const auto* number = std::get_if<std::int64_t>(&value.content()))
      print_figure(name, *number);
  }
  if (totals.words == 0) return;
  const double mean = 2 * static_cast<double>(totals.edges) / static_cast<double>(totals.words);
  print_figure("degree", fmt::format("mean {:.2f}, greatest {} ({})", mean,
                                     totals.degrees.size() - 1, totals.best_connected));
  if (diameter) print_extreme("diameter", diameter->steps, diameter->pair_count, diameter->pairs);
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
  ProgressBar bar("Least distance");
  const Context context{.threads = threads, .progress = bar.callback()};
  const ladder::ClosestPairs closest = ladder::closest_pairs(graph, context);
  std::optional<ladder::Diameter> diameter;
  if (!arguments.has("--no-diameter")) {
    bar.restart("Diameter");
    diameter = ladder::diameter_within(graph, context);
  }
  bar.hide();
  if (arguments.has("--json")) {
    std::cout << fields_of(totals, diameter).add(closest.fields()).to_json() << '\n';
  } else {
    print_statistics(totals, diameter);
    print_closest(closest);
  }
  return status;
}

}  // namespace

Command ladder_stats_command() {
  return {"stats",
          "Measure the graph of a list: components, degrees, diameter and least distance",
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
