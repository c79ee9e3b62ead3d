#include "bindings.h"
#include "gladder/ladder/render.h"
#include "gladder/output_file.h"
#include "long_call.h"

namespace gladder::python {
namespace {

/// With the graph that says how to write its words.
struct SetSeries {
  ladder::WordGraph graph;
  ladder::Series series;

  /// `wording` is the title, the instructions and the title of the answers.
  void save(const std::filesystem::path& path, std::string_view format_name, bool hints,
            const std::vector<std::optional<std::string>>& wording) const {
    const ladder::PuzzleFormat format = ladder::puzzle_format_named(format_name);
    const ladder::Worksheet usual = ladder::Worksheet::for_moves(graph.moves());
    OutputFile file(path);
    write_puzzles(file.stream(), graph.lexicon(), series.puzzles, format,
                  {wording.at(0).value_or(usual.title), wording.at(1).value_or(usual.instructions),
                   wording.at(2).value_or(usual.answers_title), hints});
    file.commit();
  }
};

}  // namespace

void bind_series(nb::module_& module) {
  using ladder::Range;
  nb::class_<Range>(module, "Range")
      .def_static("parse", Range::parse)
      .def_static("parse_difficulty", Range::parse_difficulty);
  nb::class_<ladder::SeriesOptions>(module, "SeriesOptions")
      .def(nb::init<std::size_t, std::optional<std::size_t>, Range, Range, std::string,
                    std::optional<ladder::Lexicon>, bool, bool, std::uint64_t, std::string>(),
           nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg());
  nb::class_<SetSeries>(module, "Series")
      .def_static(
          "set",
          [](const ladder::WordGraph& graph, const ladder::SeriesOptions& options,
             nb::handle callback) {
            return long_call(callback, [&](const Progress& progress) {
              return SetSeries{graph, set_series(graph, options, {.progress = progress})};
            });
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def("size", [](const SetSeries& self) { return self.series.puzzles.size(); })
      .def("available", [](const SetSeries& self) { return self.series.available; })
      .def("notes", [](const SetSeries& self) { return texts_of(self.series.notes); })
      .def("puzzle",
           [](const SetSeries& self, std::size_t index) {
             const ladder::Puzzle& puzzle = self.series.puzzles.at(index);
             return to_python(puzzle.fields().add("solution", puzzle.solution));
           })
      .def("save", &SetSeries::save, WithoutGil());
}

}  // namespace gladder::python
