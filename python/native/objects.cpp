#include "gladder/life/objects.h"

#include "bindings.h"
#include "gladder/life/document.h"
#include "long_call.h"

namespace gladder::python {
namespace {

using life::ObjectList;

ObjectList list_objects(const life::Document& document, std::int64_t longest_period,
                        Context context, nb::handle callback) {
  return long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    const life::Automaton automaton(document.rule, document.topology);
    return ObjectList{
        find_objects(document.pattern, automaton, {longest_period, warn_in_python}, context),
        automaton};
  });
}

}  // namespace

void bind_objects(nb::module_& module) {
  nb::class_<ObjectList>(module, "ObjectList")
      .def("size", [](const ObjectList& self) { return self.objects.size(); })
      .def("cells", [](const ObjectList& self, std::size_t i) { return self.objects.at(i).cells; })
      .def("fields",
           [](const ObjectList& self, std::size_t i) {
             return to_python(Value(self.objects.at(i).fields(self.automaton.rule())));
           })
      .def("counts", &ObjectList::counts, WithoutGil())
      .def("table", bytes_of<ObjectList, &ObjectList::write_table>)
      .def("csv", bytes_of<ObjectList, &ObjectList::write_csv>)
      .def("html", bytes_of<ObjectList, &ObjectList::write_html>);
  module.def("find_objects", list_objects, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace gladder::python
