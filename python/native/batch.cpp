#include "gladder/life/batch.h"

#include <nanobind/ndarray.h>

#include "bindings.h"
#include "gladder/life/document.h"
#include "long_call.h"

namespace gladder::python {
namespace {

template <class Cell>
using FlatArray = nb::ndarray<Cell, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

void run_boards(const life::Document& blank, const FlatArray<const life::State>& given,
                nb::handle generations, bool keeps_all, const FlatArray<life::State>& room,
                Context context, nb::handle callback) {
  const std::span boards(given.data(), given.size());
  const std::span results(room.data(), room.size());
  long_call(callback, [&, count = to_big_int(generations)](const Progress& progress) {
    context.progress = progress;
    const life::Automaton automaton(blank.rule, blank.topology);
    if (keeps_all) {
      trace_boards(automaton, boards, count.to_int64().value(), results, context);
    } else {
      step_boards(automaton, boards, count, results, context);
    }
    return true;
  });
}

/// Counts arrays that Python is about to make against a job's budget.
Reservation reserve_arrays(const Context& context, double bytes) {
  Reservation memory(context.memory);
  memory.resize(bytes, "an array of these boards");
  return memory;
}

}  // namespace

void bind_batch(nb::module_& module) {
  nb::class_<Reservation>(module, "Reservation").def_static("for_arrays", reserve_arrays);
  module.def("run_boards", run_boards, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg().none());
}

}  // namespace gladder::python
