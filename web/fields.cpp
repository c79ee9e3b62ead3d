#include "fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gladder::web {
namespace {

constexpr std::size_t kMostJsonBytes = 1 << 20;
constexpr int kMostJsonDepth = 4;
constexpr std::size_t kMostTextBytes = 4096;
constexpr std::size_t kMostNumberBits = 4200;

std::string as_text(const std::string& name, const Json& value) {
  if (value.is_string() && value.get_ref<const std::string&>().size() <= kMostTextBytes) {
    return value.get<std::string>();
  }
  throw InputError(fmt::format("{}: expected a string of at most {} bytes", name, kMostTextBytes));
}

BigInt as_number(const std::string& name, const Json& value) {
  if (value.is_number_unsigned()) return value.get<std::uint64_t>();
  if (value.is_number_integer()) return value.get<std::int64_t>();
  if (!value.is_string()) throw InputError(fmt::format("{}: expected a whole number", name));
  const std::string text = as_text(name, value);
  BigInt number;
  try {
    number = BigInt::parse(text);
  } catch (const Error& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
  if (number.bit_width() > kMostNumberBits) {
    throw LimitError(fmt::format("{}: the viewer takes numbers below 2^{}", name, kMostNumberBits));
  }
  return number;
}

}  // namespace

Response json_response(const Record& record) { return {record.to_json()}; }

Response error_response(const std::string& message) { return json_response({{"error", message}}); }

Fields Fields::of_query(const Request& request) {
  Fields fields;
  for (const auto& [name, text] : request.query) {
    // It would cut short a message that starts with a file's name.
    if (text.find('\0') != text.npos) throw InputError("a query cannot hold %00; leave that out");
    fields.values_[name] = text;
  }
  return fields;
}

Fields Fields::of_body(const Request& request) {
  if (request.body.size() > kMostJsonBytes) {
    throw Refusal(Status::kTooLarge, "a JSON request can have at most 1 MiB");
  }
  if (request.body.empty()) return {};
  // A callback that keeps what it sees makes parsing quadratic, so depth has a pass of its own.
  const auto stay_shallow = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kMostJsonDepth) throw InputError("the request's JSON is nested too deeply");
    return false;
  };
  const Json nothing_kept = Json::parse(request.body, stay_shallow, false);
  Json body = Json::parse(request.body, nullptr, false);
  if (!body.is_object()) throw InputError("the request's body is not a JSON object");
  Fields fields;
  fields.values_ = std::move(body.get_ref<Json::object_t&>());
  return fields;
}

bool Fields::has(const std::string& name) const {
  const auto found = values_.find(name);
  return found != values_.end() && !found->second.is_null();
}

const Json& Fields::value(const std::string& name) const {
  if (!has(name)) throw InputError(fmt::format("{}: missing from the request", name));
  return values_.at(name);
}

std::string Fields::text(const std::string& name) const { return as_text(name, value(name)); }

BigInt Fields::number(const std::string& name) const { return as_number(name, value(name)); }

int Fields::integer(const std::string& name, int least, int most) const {
  const BigInt given = number(name);
  if (given < least || given > most) {
    throw InputError(fmt::format("{}: expected a number from {} to {}", name, least, most));
  }
  return static_cast<int>(*given.to_int64());
}

std::optional<int> Fields::optional_integer(const std::string& name, int least, int most) const {
  return has(name) ? std::optional(integer(name, least, most)) : std::nullopt;
}

bool Fields::flag(const std::string& name) const {
  if (!has(name)) return false;
  const Json& given = value(name);
  if (given.is_boolean()) return given.get<bool>();
  if (given == "1" || given == "0") return given == "1";
  throw InputError(fmt::format("{}: expected true or false, or in a query 1 or 0", name));
}

void Fields::refuse_choice(const std::string& name, const std::vector<std::string_view>& words) {
  throw InputError(fmt::format("{}: expected one of '{}'", name, fmt::join(words, "', '")));
}

template <class T>
std::vector<T> Fields::list(const std::string& name,
                            T (*convert)(const std::string&, const Json&)) const {
  std::vector<T> items;
  if (!has(name)) return items;
  if (!value(name).is_array()) throw InputError(fmt::format("{}: expected an array", name));
  for (const Json& item : value(name)) items.push_back(convert(name, item));
  return items;
}

std::vector<std::string> Fields::texts(const std::string& name) const {
  return list(name, as_text);
}

std::vector<BigInt> Fields::numbers(const std::string& name) const { return list(name, as_number); }

}  // namespace gladder::web
