#include <nanobind/ndarray.h>

#include "bindings.h"
#include "conversions.h"
#include "gladder/life/document.h"
#include "long_call.h"

namespace gladder::python {
namespace {

using life::Document;
using life::Pattern;
using life::Topology;

void bind_cells(nb::module_& module) {
  using Range = Pattern::CellRange;
  nb::class_<Range>(module, "CellIterator")
      .def("__iter__", [](nb::object self) { return self; })
      .def("__next__", [](Range& range) {
        // `list(pattern)` runs no Python code, and might never end.
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        auto at = range.begin();
        if (at == Range::end()) throw nb::stop_iteration();
        nb::tuple cell = nb::make_tuple(to_python((*at).x), to_python((*at).y), (*at).state);
        ++at;
        return cell;
      });

  using Window = nb::ndarray<const life::State, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
  nb::class_<Pattern>(module, "Cells")
      .def_static("from_window",
                  [](const Window& states, std::size_t width) {
                    const nb::gil_scoped_release release;
                    return Pattern::from_window({states.data(), states.size()}, width);
                  })
      .def_static("from_cells",
                  [](const nb::list& triples) {
                    std::vector<life::Cell> cells;
                    cells.reserve(triples.size());
                    for (const nb::handle cell : triples) {
                      cells.push_back({to_big_int(cell[0]), to_big_int(cell[1]),
                                       nb::cast<life::State>(cell[2])});
                    }
                    return without_gil([&] { return Pattern::from_cells(cells); });
                  })
      .def("empty", &Pattern::empty)
      .def("highest_state", &Pattern::highest_state, WithoutGil())
      .def("hash", &Pattern::hash, WithoutGil())
      .def("cells", &Pattern::cells)
      .def("generation", [](const Pattern& self) { return to_python(self.generation()); })
      .def("population",
           [](const Pattern& self) {
             return to_python(without_gil([&] { return self.population(); }));
           })
      .def("bounds",
           [](const Pattern& self) -> nb::object {
             const auto box = self.bounds();
             if (!box) return nb::none();
             return nb::make_tuple(to_python(box->left), to_python(box->top), to_python(box->right),
                                   to_python(box->bottom));
           })
      .def("at", [](const Pattern& self, nb::handle x,
                    nb::handle y) { return self.at(to_big_int(x), to_big_int(y)); })
      .def("window",
           [](const Pattern& self, nb::handle box) {
             const auto states = without_gil([&, box = to_box(box)] { return self.window(box); });
             return nb::bytearray(states.data(), states.size());
           })
      .def("shifted", [](const Pattern& self, nb::handle dx,
                         nb::handle dy) { return self.shifted(to_big_int(dx), to_big_int(dy)); })
      .def("cropped",
           [](const Pattern& self, nb::handle box) {
             return without_gil([&, box = to_box(box)] { return self.cropped(box); });
           })
      .def("rotated", &Pattern::rotated, WithoutGil())
      .def("flipped_left_right", &Pattern::flipped_left_right, WithoutGil())
      .def("flipped_top_bottom", &Pattern::flipped_top_bottom, WithoutGil())
      .def("transposed", &Pattern::transposed, WithoutGil())
      .def(
          "equals", [](const Pattern& a, const Pattern& b) { return a == b; }, WithoutGil())
      .def(
          "either", [](const Pattern& a, const Pattern& b) { return a | b; }, WithoutGil())
      .def(
          "both", [](const Pattern& a, const Pattern& b) { return a & b; }, WithoutGil())
      .def(
          "without", [](const Pattern& a, const Pattern& b) { return a - b; }, WithoutGil())
      .def("just_one", [](const Pattern& a, const Pattern& b) { return a ^ b; }, WithoutGil());
}

void bind_grid(nb::module_& module) {
  nb::enum_<life::Edges>(module, "Edges")
      .value("plane", life::Edges::plane)
      .value("dead", life::Edges::dead)
      .value("torus", life::Edges::torus);

  nb::class_<Topology>(module, "Grid")
      .def(nb::init<>())
      .def_static("parse", &Topology::parse)
      .def_static("board", [](nb::handle box,
                              life::Edges edges) { return Topology::board(to_box(box), edges); })
      .def("suffix", &Topology::suffix)
      .def("is_literal", &Topology::is_literal)
      .def("box", [](const Topology& self) -> nb::object {
        if (self.width() == 0 || self.height() == 0) return nb::none();
        const auto& [x, y] = self.corner();
        return nb::make_tuple(to_python(x), to_python(y), to_python(x + self.width() - 1),
                              to_python(y + self.height() - 1));
      });
}

std::vector<std::string> descriptions_of(const std::vector<life::Loss>& losses) {
  std::vector<std::string> descriptions;
  descriptions.reserve(losses.size());
  for (const life::Loss& loss : losses) descriptions.push_back(loss.description);
  return descriptions;
}

nb::list lenient_lines(const std::vector<std::string>& lines) {
  nb::list texts;
  for (const std::string& line : lines) texts.append(lenient_text(line));
  return texts;
}

nb::bytes write_bytes(const Document& document, std::string_view format) {
  std::ostringstream out;
  out.exceptions(std::ios::badbit);
  long_call(nb::none(), [&](const Progress& progress) {
    return life::write_document_within(out, document, life::format_named(format),
                                       {.progress = progress});
  });
  return nb::bytes(out.view().data(), out.view().size());
}

std::vector<std::string> save_file(const Document& document, const std::filesystem::path& path) {
  return descriptions_of(long_call(nb::none(), [&](const Progress& progress) {
    return life::save_document_within(path, document, {.progress = progress});
  }));
}

void bind_document(nb::module_& module) {
  using Folders = std::vector<std::filesystem::path>;
  nb::class_<life::ReadOptions>(module, "ReadOptions")
      .def(nb::init<std::optional<std::string>, std::optional<life::Edges>, Folders>(),
           nb::arg().none(), nb::arg().none(), nb::arg());

  nb::class_<Document>(module, "Document")
      .def_static("open", life::open_document, WithoutGil())
      .def_static("load", life::load_document, WithoutGil())
      .def_static("read",
                  [](const nb::bytes& content, const life::ReadOptions& options) {
                    std::string bytes(content.c_str(), content.size());
                    const nb::gil_scoped_release release;
                    return life::read_document(std::move(bytes), "pattern", options);
                  })
      .def_ro("cells", &Document::pattern)
      .def_ro("grid", &Document::topology)
      .def("rule", [](const Document& self) { return self.rule.name(); })
      .def("states", [](const Document& self) { return self.rule.states(); })
      .def("name", [](const Document& self) { return lenient_text(self.name); })
      .def("comments", [](const Document& self) { return lenient_lines(self.comments); })
      .def("warnings", [](const Document& self) { return lenient_lines(self.warnings); })
      .def("holding",
           [](Document self, const Pattern& cells, const Topology& grid) {
             self.pattern = cells;
             self.topology = grid;
             return self;
           })
      .def("under_rule_of", [](const Document& self,
                               const Document& other) { return life::with_rule(self, other.rule); })
      .def("write", write_bytes)
      .def("save", save_file);
  module.def("built_in_patterns", life::built_in_patterns);
  module.def("well_known_rules", [](std::string_view word) {
    std::vector<std::pair<std::string_view, std::string_view>> rules;
    for (const life::NamedRule& rule : life::search_well_known_rules(word)) {
      rules.emplace_back(rule.name, rule.spelling);
    }
    return rules;
  });
}

}  // namespace

void bind_life(nb::module_& module) {
  bind_cells(module);
  bind_grid(module);
  bind_document(module);
}

}  // namespace gladder::python
