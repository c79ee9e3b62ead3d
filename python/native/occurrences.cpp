#include "gladder/life/occurrences.h"

#include "bindings.h"
#include "gladder/life/document.h"
#include "long_call.h"

namespace gladder::python {
namespace {

nb::list shapes_and_places(const std::vector<life::Occurrences>& found) {
  nb::list pairs;
  for (const auto& [shape, places] : found) pairs.append(nb::make_tuple(shape, places));
  return pairs;
}

nb::list find_cells(const life::Document& within, const life::Pattern& sought,
                    const life::FindOptions& options, Context context, nb::handle callback) {
  return shapes_and_places(long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    return life::find(within.pattern, sought, within.rule, options, context);
  }));
}

life::Pattern replace_cells(const life::Document& within, const life::Pattern& sought,
                            const life::Pattern& replacement, const life::FindOptions& options,
                            Context context, nb::handle callback) {
  return long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    return life::replace(within.pattern, sought, replacement, within.rule, options, context);
  });
}

nb::list find_components(const life::Pattern& cells, int distance, Context context,
                         nb::handle callback) {
  return shapes_and_places(long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    return life::components(cells, distance, context);
  }));
}

}  // namespace

void bind_occurrences(nb::module_& module) {
  nb::class_<life::FindOptions>(module, "FindOptions").def(nb::init<bool, bool, int>());
  module.def("find", find_cells, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("replace", replace_cells, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().none());
  module.def("components", find_components, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace gladder::python
