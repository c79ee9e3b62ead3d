#pragma once

#include <chrono>
#include <exception>

#include "conversions.h"
#include "gladder/error.h"
#include "gladder/progress.h"

namespace gladder::python {

/// Runs `work(progress)` without the GIL, taking it back now and then to run Python's signal
/// handlers and `callback`, which may be None. What either raises stops the work and is passed on.
template <typename Work>
auto long_call(nb::handle callback, const Work& work) {
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread costs milliseconds, so it is not done at every report.
  constexpr std::chrono::milliseconds kInterval(50);

  std::exception_ptr raised;
  Clock::time_point next_look;
  const Progress progress = [&](double done) {
    if (raised) return false;
    if (Clock::now() < next_look) return true;
    const nb::gil_scoped_acquire acquire;
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (!callback.is_none()) callback(done);
    } catch (...) {
      raised = std::current_exception();
    }
    next_look = Clock::now() + kInterval;
    return !raised;
  };
  try {
    auto result = [&] {
      const nb::gil_scoped_release release;
      return work(progress);
    }();
    if (raised) throw Interrupted();
    if (!callback.is_none()) callback(1.0);
    return result;
  } catch (const Interrupted&) {
    if (raised) std::rethrow_exception(raised);
    throw;
  }
}

}  // namespace gladder::python
