#include "gladder/life/run.h"
#include "gladder/life/devices.h"
#include "gladder/life/space_time.h"

#include "bindings.h"
#include "long_call.h"

namespace gladder::python {
namespace {

/// A Run whose progress function changes from call to call, and which keeps its series.
struct PythonRun {
  PythonRun(const life::Document& start, Context context, life::RunOptions options)
      : series(context.memory) {
    context.progress = [this](double done) { return progress == nullptr || (*progress)(done); };
    if (options.every) {
      options.on_sample = [this](const life::PopulationSample& sample) { series.add(sample); };
    }
    run.emplace(start, std::move(options), context);
  }

  void advance_to(nb::handle generation, nb::handle callback) {
    long_call(callback, [&, goal = to_big_int(generation)](const Progress& report) {
      progress = &report;
      const auto forget = [](const Progress** pointer) { *pointer = nullptr; };
      const std::unique_ptr<const Progress*, decltype(forget)> guard(&progress, forget);
      run->advance_to(goal);
      return true;
    });
  }

  const Progress* progress = nullptr;
  life::PopulationSeries series;
  std::optional<life::Run> run;
};

void start_run(PythonRun* self, const life::Document& start, const Context& context,
               life::Engine engine, nb::handle every,
               const std::optional<std::filesystem::path>& checkpoint, double seconds,
               bool verify) {
  life::RunOptions options{.engine = engine,
                           .checkpoint = checkpoint,
                           .seconds_between_checkpoints = seconds,
                           .verify = verify};
  if (!every.is_none()) options.every = to_big_int(every);
  const nb::gil_scoped_release release;
  new (self) PythonRun(start, context, std::move(options));
}

nb::list series_of(const PythonRun& self) {
  nb::list series;
  for (const auto& [generation, population] : self.series.samples()) {
    series.append(nb::make_tuple(to_python(generation), to_python(population)));
  }
  return series;
}

life::Document advance_document(const life::Document& start, nb::handle generations,
                                const Context& context, life::Engine engine, nb::handle callback) {
  return long_call(callback, [&, count = to_big_int(generations)](const Progress& progress) {
    life::Simulation simulation(life::Automaton(start.rule, start.topology), start.pattern, context,
                                engine);
    simulation.advance(count, progress);
    life::Document later = start;
    later.pattern = simulation.pattern();
    return later;
  });
}

nb::object analyse_cells(const life::Document& start, std::int64_t generations, double seconds,
                         std::optional<std::int64_t> period, Context context, nb::handle callback) {
  const life::Analysis found = long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    const life::Automaton automaton(start.rule, start.topology);
    const life::AnalysisBudget budget{generations, seconds};
    return period ? life::analyse_at_period(automaton, start.pattern, *period, budget, context)
                  : life::analyse_within(automaton, start.pattern, budget, context);
  });
  return to_python(Value(found.fields().set("examined", found.examined)));
}

life::Pattern find_envelope(const life::Document& start, std::optional<std::int64_t> generations,
                            Context context, nb::handle callback) {
  return long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    return life::envelope(start.pattern, life::Automaton(start.rule, start.topology), generations,
                          context);
  });
}

std::map<std::int64_t, life::Pattern> find_cell_periods(const life::Document& start,
                                                        Context context, nb::handle callback) {
  return long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    return life::cell_periods(start.pattern, life::Automaton(start.rule, start.topology), context);
  });
}

life::Document draw_space_time(const life::Document& start, std::int64_t generations,
                               Context context, nb::handle callback) {
  return long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    return life::space_time(start, generations, context);
  });
}

nb::list list_devices() {
  nb::list found;
  for (const life::Device& device : without_gil(life::devices))
    found.append(to_python(Value(device.fields())));
  return found;
}

nb::object measure_device(Context context, nb::handle callback) {
  return to_python(Value(long_call(callback, [&](const Progress& progress) {
    context.progress = progress;
    return life::benchmark_device(context).fields();
  })));
}

}  // namespace

void bind_run(nb::module_& module) {
  nb::class_<Context>(module, "Context")
      .def("__init__", [](Context* self, int threads, std::size_t memory, int device) {
        new (self) Context{.memory = memory, .threads = threads, .device = device};
      });
  nb::enum_<life::Engine> engines(module, "Engine");
  for (const life::Engine engine : life::all_engines()) {
    engines.value(std::string(life::name_of(engine)).c_str(), engine);
  }
  module.def("advance", advance_document, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().none());
  module.def("space_time", draw_space_time, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("analyse", analyse_cells, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg().none());
  module.def("envelope", find_envelope, nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none());
  module.def("cell_periods", find_cell_periods, nb::arg(), nb::arg(), nb::arg().none());
  module.def("devices", list_devices);
  module.def("benchmark_device", measure_device, nb::arg(), nb::arg().none());

  nb::class_<PythonRun>(module, "Run")
      .def("__init__", start_run, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
           nb::arg().none(), nb::arg(), nb::arg())
      .def("advance_to", &PythonRun::advance_to, nb::arg(), nb::arg().none())
      .def(
          "save", [](PythonRun& self) { self.run->save(); }, WithoutGil())
      .def(
          "cells", [](const PythonRun& self) { return self.run->simulation().pattern(); },
          WithoutGil())
      .def("generation",
           [](const PythonRun& self) { return to_python(self.run->simulation().generation()); })
      .def("population",
           [](const PythonRun& self) {
             return to_python(without_gil([&] { return self.run->simulation().population(); }));
           })
      .def("fields",
           [](const PythonRun& self) {
             return to_python(Value(without_gil([&] { return self.run->fields(); })));
           })
      .def("series", series_of);
}

}  // namespace gladder::python
