#include "gladder/record.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "utf8.h"

namespace gladder {
namespace {

/// JSON allows the upper control codes, and those that reorder text, to stand unescaped.
bool needs_ascii_escapes(std::string_view text) {
  while (!text.empty()) {
    const char32_t code = take_code_point(text);
    const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
    const bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    if (is_control || reorders || code == kNotUtf8) return true;
  }
  return false;
}

class JsonWriter {
 public:
  void operator()(std::nullptr_t) { text += "null"; }
  void operator()(bool flag) { text += flag ? "true" : "false"; }
  void operator()(std::int64_t number) { text += std::to_string(number); }
  void operator()(std::uint64_t number) { text += std::to_string(number); }
  void operator()(double number) { text += nlohmann::json(number).dump(); }
  void operator()(const BigInt& number) { (*this)(number.to_string()); }

  void operator()(const std::string& string) {
    // A batch of ladders prints millions of plain words.
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(string, is_plain)) {
      ((text += '"') += string) += '"';
    } else {
      text += nlohmann::json(string).dump(-1, ' ', needs_ascii_escapes(string),
                                          nlohmann::json::error_handler_t::replace);
    }
  }

  void operator()(const Value::List& list) {
    text += '[';
    for (const Value& value : list) {
      if (&value != list.data()) text += ',';
      std::visit(*this, value.content());
    }
    text += ']';
  }

  void operator()(const Record& record) {
    text += '{';
    for (const Field& field : record.fields()) {
      if (&field != record.fields().data()) text += ',';
      (*this)(field.name);
      text += ':';
      std::visit(*this, field.value.content());
    }
    text += '}';
  }

  std::string text;
};

}  // namespace

Record::Record() = default;
Record::Record(std::initializer_list<Field> fields) : fields_(fields) {}
// Here, where Field is complete.
Record::Record(const Record&) = default;
Record::Record(Record&&) noexcept = default;
Record& Record::operator=(const Record&) = default;
Record& Record::operator=(Record&&) noexcept = default;
Record::~Record() = default;

Record& Record::add(std::string_view name, Value value) {
  fields_.push_back({std::string(name), std::move(value)});
  return *this;
}

Record& Record::add(Record more) {
  std::ranges::move(more.fields_, std::back_inserter(fields_));
  return *this;
}

Record& Record::set(std::string_view name, Value value) {
  const auto field = std::ranges::find(fields_, name, &Field::name);
  if (field == fields_.end()) return add(name, std::move(value));
  field->value = std::move(value);
  return *this;
}

Record Record::without_nulls() const {
  Record record = *this;
  std::erase_if(record.fields_, [](const Field& field) {
    return std::holds_alternative<std::nullptr_t>(field.value.content());
  });
  return record;
}

std::string Record::to_json() const {
  JsonWriter writer;
  writer(*this);
  return std::move(writer.text);
}

Value::Value(std::nullptr_t) {}
Value::Value(bool flag) : content_(flag) {}
Value::Value(double number) : content_(number) {}
Value::Value(std::string text) : content_(std::move(text)) {}
Value::Value(std::string_view text) : content_(std::string(text)) {}
Value::Value(const char* text) : content_(std::string(text)) {}
Value::Value(BigInt number) : content_(std::move(number)) {}
Value::Value(List list) : content_(std::move(list)) {}
Value::Value(Record record) : content_(std::move(record)) {}

std::string Value::to_json() const {
  JsonWriter writer;
  std::visit(writer, content_);
  return std::move(writer.text);
}

}  // namespace gladder
