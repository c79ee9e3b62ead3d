#include "bindings.h"
#include "gladder/ladder/problem.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/render.h"
#include "gladder/ladder/solve.h"
#include "gladder/ladder/statistics.h"
#include "long_call.h"

namespace gladder::python {
namespace {

using ladder::Ladder;
using ladder::LadderSet;
using ladder::Lexicon;
using ladder::WordGraph;
using Words = std::vector<std::string>;

std::vector<std::pair<std::string, std::string>> links_of(const LadderSet& ladders) {
  std::vector<std::pair<std::string, std::string>> links;
  const auto layers = ladders.layers();
  for (std::size_t step = 0; step + 1 < layers.size(); ++step) {
    for (const LadderSet::Node& node : layers[step]) {
      for (const std::size_t next : node.next) {
        links.emplace_back(node.word, layers[step + 1][next].word);
      }
    }
  }
  return links;
}

void bind_ladder_set(nb::module_& module) {
  nb::class_<LadderSet::Iterator>(module, "LadderIterator")
      .def("__iter__", [](nb::object self) { return self; })
      .def("__next__", [](LadderSet::Iterator& at) {
        // `list(ladders)` runs no Python code, and might never end.
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        if (at == std::default_sentinel) throw nb::stop_iteration();
        nb::object words = nb::cast(*at);
        ++at;
        return words;
      });

  nb::class_<LadderSet>(module, "LadderSet")
      .def("start", &LadderSet::from)
      .def("goal", &LadderSet::to)
      .def("explanation", &LadderSet::explanation, WithoutGil())
      .def("steps", &LadderSet::steps)
      .def("length", &LadderSet::length)
      .def("count", [](const LadderSet& self) { return to_python(self.count()); })
      .def("begin", &LadderSet::begin)
      .def("at", [](const LadderSet& self, nb::handle rank) { return self.at(to_big_int(rank)); })
      .def("rank_of",
           [](const LadderSet& self, const Ladder& words) {
             const auto rank = self.rank_of(words);
             return rank ? to_python(*rank) : nb::none();
           })
      .def("sample", &LadderSet::sample, WithoutGil())
      .def("best", &LadderSet::best, WithoutGil())
      .def("hint_with", &LadderSet::hint_with, WithoutGil())
      .def("required_words", &LadderSet::required_words, WithoutGil())
      .def("links", links_of, WithoutGil())
      .def("svg", [](const LadderSet& self) {
        return bytes_from(
            [&](std::ostream& out) { write_graph(out, self, ladder::GraphFormat::svg); });
      });
}

void bind_queries(nb::class_<WordGraph>& graph) {
  graph.def("neighbours", &WordGraph::neighbours, WithoutGil())
      .def(
          "prepare",
          [](const WordGraph& self, nb::handle callback) {
            long_call(callback, [&](const Progress& progress) {
              self.prepare(progress);
              return true;
            });
          },
          nb::arg().none())
      .def("within",
           [](const WordGraph& self, std::string_view word, std::size_t steps) {
             const auto near = long_call(nb::none(), [&](const Progress& progress) {
               return words_near(self, word, steps, {.progress = progress});
             });
             nb::dict steps_by_word;
             for (const auto& [other, distance] : near) steps_by_word[nb::cast(other)] = distance;
             return steps_by_word;
           })
      .def("solve", ladder::solve, WithoutGil())
      .def("solve_politely", ladder::solve_politely, WithoutGil())
      .def("check",
           [](const WordGraph& self, const Lexicon& common, const Ladder& words) {
             return to_python(long_call(nb::none(), [&](const Progress& progress) {
               return check_with(self, common, words, {.progress = progress}).fields();
             }));
           })
      .def(
          "puzzle",
          [](const WordGraph& self, const ladder::PuzzleOptions& options, nb::handle callback) {
            return long_call(callback, [&](const Progress& progress) {
              return make_puzzle(self, options, progress);
            });
          },
          nb::arg(), nb::arg().none());
}

std::vector<LadderSet> solve_pairs(const WordGraph& graph,
                                   const std::vector<ladder::WordPair>& pairs,
                                   const ladder::Constraints& constraints, int threads,
                                   nb::handle callback) {
  return long_call(callback, [&](const Progress& progress) {
    return solve_all(graph, pairs, constraints, {.threads = threads, .progress = progress});
  });
}

/// The first `limit` ladders. Nullopt if there are more, and all were wanted. `steps` are all
/// that a ladder has if `is_exact`, and otherwise those that it may have more than the shortest.
std::optional<std::vector<Ladder>> list_longer(const WordGraph& graph, std::string_view from,
                                               std::string_view to, std::size_t steps,
                                               bool is_exact,
                                               const ladder::Constraints& constraints,
                                               std::size_t limit, bool wants_all,
                                               nb::handle callback) {
  return long_call(callback, [&](const Progress& progress) {
    std::vector<Ladder> ladders;
    const auto keep = [&](const Ladder& words) {
      ladders.push_back(words);
      return ladders.size() < limit + (wants_all ? 1 : 0);
    };
    const auto search =
        is_exact ? ladder::for_each_ladder_of_steps : ladder::for_each_ladder_within;
    search(graph, from, to, steps, constraints, keep, {.progress = progress});
    return ladders.size() <= limit ? std::optional(std::move(ladders)) : std::nullopt;
  });
}

nb::object count_longer(const WordGraph& graph, std::string_view from, std::string_view to,
                        std::size_t steps, bool is_exact, const ladder::Constraints& constraints,
                        nb::handle callback) {
  const auto count = long_call(callback, [&](const Progress& progress) {
    const auto search = is_exact ? ladder::count_ladders_of_steps : ladder::count_ladders;
    return search(graph, from, to, steps, constraints, {.progress = progress});
  });
  return count ? to_python(*count) : nb::none();
}

void bind_statistics(nb::class_<WordGraph>& graph) {
  graph
      .def(
          "statistics",
          [](const WordGraph& self, int threads, nb::handle callback) {
            return to_python(long_call(callback, [&](const Progress& progress) {
              const Context context{.threads = threads, .progress = progress};
              const ladder::Statistics totals = statistics_within(self, context);
              const ladder::ClosestPairs closest = closest_pairs(
                  self, {.threads = threads, .progress = [&](double) { return progress(0); }});
              return fields_of(totals, diameter_within(self, context)).add(closest.fields());
            }));
          },
          nb::arg(), nb::arg().none())
      .def(
          "components",
          [](const WordGraph& self) {
            std::vector<Words> components;
            for_each_component(self, [&](const Words& words) { components.push_back(words); });
            return components;
          },
          WithoutGil())
      .def(
          "edges",
          [](const WordGraph& self) {
            std::vector<ladder::WordPair> edges;
            for_each_edge(self, [&](const auto& a, const auto& b) { edges.emplace_back(a, b); });
            return edges;
          },
          WithoutGil());
}

}  // namespace

void bind_ladder(nb::module_& module) {
  bind_ladder_set(module);
  nb::class_<ladder::Moves>(module, "Moves").def_static("parse", ladder::Moves::parse);
  nb::class_<ladder::Constraints>(module, "Constraints").def(nb::init<Words, Words>());
  nb::class_<ladder::PuzzleOptions>(module, "PuzzleOptions")
      .def(nb::init<std::size_t, std::size_t, bool, bool, std::uint64_t>());
  const auto solve_posed = [](const ladder::Problem& problem) {
    return solve(WordGraph(problem.lexicon), problem.from, problem.to);
  };
  module.def(
      "solve_problem_text",
      [=](std::string text) {
        return solve_posed(ladder::Problem::parse(std::move(text), "problem"));
      },
      WithoutGil());
  module.def(
      "solve_problem_file",
      [=](const std::filesystem::path& path) { return solve_posed(ladder::Problem::load(path)); },
      WithoutGil());
  module.def("seed_for_date", ladder::seed_for_date);

  nb::class_<WordGraph> graph(module, "WordGraph");
  graph.def(nb::init<Lexicon, ladder::Moves>());
  graph.def("solve_all", solve_pairs, nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def("list_longer", list_longer, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg(), nb::arg(), nb::arg().none())
      .def("count_longer", count_longer, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg().none());
  bind_queries(graph);
  bind_statistics(graph);
}

}  // namespace gladder::python
