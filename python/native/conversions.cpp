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

nb::object to_python(const Value& value) {
  const auto convert = []<class T>(const T& content) -> nb::object {
    if constexpr (std::is_same_v<T, std::nullptr_t>) {
      return nb::none();
    } else if constexpr (std::is_same_v<T, std::string>) {
      return lenient_text(content);
    } else if constexpr (std::is_same_v<T, BigInt>) {
      return to_python(content);
    } else if constexpr (std::is_same_v<T, Value::List>) {
      nb::list list;
      for (const Value& item : content) list.append(to_python(item));
      return list;
    } else if constexpr (std::is_same_v<T, Record>) {
      nb::dict dict;
      for (const Field& field : content.fields()) dict[field.name.c_str()] = to_python(field.value);
      return dict;
    } else {
      return nb::cast(content);
    }
  };
  return std::visit(convert, value.content());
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

void warn_in_python(const std::string& warning) {
  const nb::gil_scoped_acquire acquire;
  if (PyErr_WarnEx(PyExc_UserWarning, warning.c_str(), 2) != 0) throw nb::python_error();
}

}  // namespace gladder::python
