#pragma once

#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gladder/big_int.h"

namespace gladder::cli {

/// A JSON value, held as its text:
///
///     std::cout << Json::object().set("count", count).set("steps", 4) << '\n';
class Json {
 public:
  Json(std::nullptr_t) : text_("null") {}
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto value) : text_(std::to_string(value)) {}
  Json(double value);
  Json(std::string_view value);
  Json(const char* value) : Json(std::string_view(value)) {}
  Json(const std::string& value) : Json(std::string_view(value)) {}
  /// A decimal string, because most readers round numbers above 2^53.
  Json(const BigInt& value) : Json(value.to_string()) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json(nullptr)) {}
  template <class T>
  Json(const std::vector<T>& values) : text_("[]") {
    for (const T& value : values) push(value);
  }

  [[nodiscard]] static Json object() { return Json(std::in_place, "{}"); }
  [[nodiscard]] static Json array() { return Json(std::in_place, "[]"); }

  /// Adds a member to an object.
  Json& set(std::string_view key, const Json& value);
  /// Adds an element to an array.
  Json& push(const Json& value);

  [[nodiscard]] const std::string& text() const { return text_; }
  friend std::ostream& operator<<(std::ostream& out, const Json& value);

 private:
  Json(std::in_place_t, const char* text) : text_(text) {}
  Json& append(std::string_view item);

  std::string text_;
};

}  // namespace gladder::cli
