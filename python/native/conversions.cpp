#include "conversions.h"

#include "gladder/error.h"

namespace gladder::python {

// Both ways split the number in halves: decimal text would meet Python's limit of 4,300 digits.

BigInt to_big_int(nb::handle number) {
  const nb::object whole = nb::steal(PyNumber_Index(number.ptr()));
  if (!whole) throw nb::python_error();
  if (std::int64_t small = 0; nb::try_cast(whole, small)) return small;

  const auto bits = nb::cast<std::size_t>(whole.attr("bit_length")());
  if (bits > BigInt::kMaxBits) {
    throw LimitError("a number may have at most " + std::to_string(BigInt::kMaxBits) + " bits");
  }
  const nb::int_ half(bits / 2);
  const nb::object high = whole >> half;
  return (to_big_int(high) << (bits / 2)) + to_big_int(whole - (high << half));
}

nb::object to_python(const BigInt& value) {
  if (const auto small = value.to_int64()) return nb::int_(*small);
  const std::size_t half = value.bit_width() / 2;
  const BigInt high = value >> half;
  return (to_python(high) << nb::int_(half)) + to_python(value - (high << half));
}

life::Box to_box(nb::handle box) {
  return {to_big_int(box[0]), to_big_int(box[1]), to_big_int(box[2]), to_big_int(box[3])};
}

nb::str lenient_text(std::string_view text) {
  PyObject* const decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

}  // namespace gladder::python
