#include "gladder/life/census.h"

#include "bindings.h"
#include "gladder/life/document.h"
#include "long_call.h"

namespace gladder::python {
namespace {

using life::Census;

life::CensusJob make_job(const life::CensusRecipe& recipe, const life::Document& blank,
                         std::int64_t first, std::int64_t end) {
  return {life::Automaton(blank.rule, blank.topology),
          {.recipe = recipe, .soups = {first, end}, .on_warning = warn_in_python}};
}

void run_job(life::CensusJob& job, int threads, nb::handle callback) {
  long_call(callback, [&](const Progress& progress) {
    job.run({.threads = threads, .progress = progress});
    return true;
  });
}

nb::dict objects_of(const Census& census) {
  nb::dict objects;
  for (const auto& [apgcode, object] : census.objects) {
    objects[nb::cast(apgcode)] = nb::make_tuple(object.count, object.samples);
  }
  return objects;
}

nb::list ranges_of(const Census& census) {
  nb::list ranges;
  for (const auto& [first, end] : census.ranges) ranges.append(nb::make_tuple(first, end));
  return ranges;
}

nb::list longest_lived_of(const Census& census) {
  nb::list soups;
  for (const auto& [soup, lifespan] : census.longest_lived) {
    soups.append(nb::make_tuple(soup, lifespan));
  }
  return soups;
}

Census merged(Census census, const Census& other) {
  return long_call(nb::none(), [&](const Progress& progress) {
    census.merge(other);
    recount_if_mixed(census, {}, {.progress = progress});
    return std::move(census);
  });
}

}  // namespace

void bind_census(nb::module_& module) {
  nb::class_<life::CensusRecipe>(module, "CensusRecipe")
      .def(nb::init<std::string, std::string, std::int64_t>())
      .def_ro("seed", &life::CensusRecipe::seed)
      .def_ro("symmetry", &life::CensusRecipe::symmetry)
      .def_ro("budget", &life::CensusRecipe::budget);

  nb::class_<Census>(module, "Census")
      .def_static("from_json", &Census::from_json, WithoutGil())
      .def_static("load", &Census::load, WithoutGil())
      .def("save", &Census::save, WithoutGil())
      .def_ro("recipe", &Census::recipe)
      .def_ro("rule", &Census::rule)
      .def_ro("growing", &Census::growing)
      .def_ro("over_budget", &Census::over_budget)
      .def("soups", &Census::soups)
      .def("ranges", ranges_of)
      .def("objects", objects_of)
      .def("longest_lived", longest_lived_of)
      .def("equals", [](const Census& a, const Census& b) { return a == b; })
      .def("merged", merged)
      .def("to_json", &Census::to_json)
      .def("table", bytes_of<Census, &Census::write_table>)
      .def("csv", bytes_of<Census, &Census::write_csv>)
      .def("html", bytes_of<Census, &Census::write_html>);

  nb::class_<life::CensusJob>(module, "CensusJob")
      .def(nb::new_(&make_job))
      .def("run", run_job, nb::arg(), nb::arg().none())
      .def("census", &life::CensusJob::census, nb::rv_policy::copy);

  module.def("census_soup", life::census_soup);
  module.def("common_name", life::common_name);
}

}  // namespace gladder::python
