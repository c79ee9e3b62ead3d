// gladder._core: the C++ API, plainly. Defaults, names and docstrings are in the Python files.

#include "bindings.h"
#include "conversions.h"
#include "gladder/classic.h"
#include "gladder/error.h"
#include "gladder/version.h"

namespace gladder::python {
namespace {

void raise_as(const char* name, const Error& error) {
  const nb::object type = nb::module_::import_("gladder._errors").attr(name);
  PyErr_SetObject(type.ptr(), lenient_text(error.what()).ptr());
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const DeviceError& error) {
    raise_as("DeviceError", error);
  } catch (const InputError& error) {
    raise_as("InputError", error);
  } catch (const FileError& error) {
    raise_as("FileError", error);
  } catch (const LimitError& error) {
    raise_as("LimitError", error);
  }
}

}  // namespace
}  // namespace gladder::python

NB_MODULE(_core, module) {
  using namespace gladder::python;
  // A daemon thread may well hold a pattern when Python exits.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_error);
  module.def("version", gladder::version);
  module.def("grid_game", gladder::grid_game, WithoutGil());
  bind_life(module);
  bind_run(module);
  bind_batch(module);
  bind_occurrences(module);
  bind_census(module);
  bind_objects(module);
  bind_search(module);
  bind_render(module);
  bind_word_lists(module);
  bind_ladder(module);
  bind_sequences(module);
  bind_series(module);
}
