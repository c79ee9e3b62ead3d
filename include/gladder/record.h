#pragma once

// A result lists its fields once, as a Record. JSON, tables, Python and the viewer all read that.

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "gladder/big_int.h"

namespace gladder {

class Value;
struct Field;

/// Named values, in the order in which they are shown.
///
///     Record{{"steps", 4}, {"count", BigInt(26)}}.to_json()  // {"steps":4,"count":"26"}
class Record {
 public:
  Record();
  Record(std::initializer_list<Field> fields);
  Record(const Record&);
  Record(Record&&) noexcept;
  Record& operator=(const Record&);
  Record& operator=(Record&&) noexcept;
  ~Record();

  Record& add(std::string_view name, Value value);
  Record& add(Record more);
  /// Replaces the value of that name, or else adds it.
  Record& set(std::string_view name, Value value);
  /// The same without the fields that are null.
  [[nodiscard]] Record without_nulls() const;

  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }
  [[nodiscard]] std::string to_json() const;

 private:
  std::vector<Field> fields_;
};

/// One value of a Record. An empty optional becomes null, and a vector a list.
class Value {
 public:
  using List = std::vector<Value>;
  using Content = std::variant<std::nullptr_t, bool, std::int64_t, std::uint64_t, double,
                               std::string, BigInt, List, Record>;

  Value(std::nullptr_t = nullptr);
  Value(bool flag);
  template <std::integral T>
  Value(T number)
      : content_(std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>{number}) {}
  Value(double number);
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(BigInt number);
  Value(List list);
  Value(Record record);
  template <class T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}
  template <class T>
  Value(const std::vector<T>& values) : Value(List(values.begin(), values.end())) {}

  [[nodiscard]] const Content& content() const { return content_; }
  /// One line without blanks. A BigInt is a string, as most readers round numbers above 2^53.
  /// Codes that could drive a terminal are escaped, and bytes that are not UTF-8 replaced.
  [[nodiscard]] std::string to_json() const;

 private:
  Content content_;
};

struct Field {
  std::string name;
  Value value;
};

}  // namespace gladder
