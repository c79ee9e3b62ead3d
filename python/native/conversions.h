#pragma once

// What crosses between C++ and Python in every part of the module.

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <sstream>

#include "gladder/big_int.h"
#include "gladder/life/geometry.h"
#include "gladder/record.h"

namespace gladder::python {

namespace nb = nanobind;

/// For calls that take no progress callback: other Python threads run meanwhile.
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Takes anything that has `__index__`.
[[nodiscard]] BigInt to_big_int(nb::handle number);
[[nodiscard]] nb::object to_python(const BigInt& value);
/// A record becomes a dict, and a BigInt an int.
[[nodiscard]] nb::object to_python(const Value& value);
/// Takes (left, top, right, bottom).
[[nodiscard]] life::Box to_box(nb::handle box);
/// Text from a file need not be UTF-8; what is not becomes U+FFFD.
[[nodiscard]] nb::str lenient_text(std::string_view text);
/// Issues a UserWarning. The caller need not hold the GIL.
void warn_in_python(const std::string& warning);

template <typename Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release release;
  return work();
}

/// What `write` puts on a stream. It runs without the GIL.
template <typename Write>
[[nodiscard]] nb::bytes bytes_from(const Write& write) {
  std::ostringstream out;
  out.exceptions(std::ios::badbit);
  {
    const nb::gil_scoped_release release;
    write(out);
  }
  return nb::bytes(out.view().data(), out.view().size());
}

/// The same for a method that writes a report.
template <typename Result, void (Result::*write)(std::ostream&) const>
[[nodiscard]] nb::bytes bytes_of(const Result& result) {
  return bytes_from([&](std::ostream& out) { (result.*write)(out); });
}

}  // namespace gladder::python
