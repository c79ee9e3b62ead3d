#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "command.h"
#include "gladder/error.h"

namespace gladder::cli {

BigInt parse_number(std::string_view name, std::string_view text) {
  try {
    return BigInt::parse(text);
  } catch (const Error& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

void Arguments::add(const std::string& name, std::vector<std::string> values) {
  if (!values.empty()) values_[name] = std::move(values);
}

bool Arguments::has(std::string_view name) const { return values_.contains(name); }

std::optional<std::string> Arguments::text(std::string_view name) const {
  return has(name) ? std::optional(values_.find(name)->second.back()) : std::nullopt;
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  return has(name) ? values_.find(name)->second : std::vector<std::string>();
}

std::optional<BigInt> Arguments::big_count(std::string_view name) const {
  const std::optional<std::string> typed = text(name);
  if (!typed) return std::nullopt;
  BigInt number = parse_number(name, *typed);
  if (number < 0) throw InputError(fmt::format("{}: {} is negative; give 0 or more", name, *typed));
  return number;
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t least,
                                               std::int64_t most) const {
  const std::optional<std::string> typed = text(name);
  if (!typed) return std::nullopt;
  const BigInt number = parse_number(name, *typed);
  if (number < least) {
    throw InputError(fmt::format("{}: {} is too small; give {} or more", name, *typed, least));
  }
  if (number > most) {
    throw InputError(fmt::format("{}: {} is too large; give {} or less", name, *typed, most));
  }
  return number.to_int64();
}

std::optional<double> Arguments::seconds(std::string_view name) const {
  const std::optional<std::string> typed = text(name);
  if (!typed) return std::nullopt;
  double number = 0;
  const char* const end = typed->data() + typed->size();
  const auto [stop, status] = std::from_chars(typed->data(), end, number);
  if (status != std::errc() || stop != end) number = parse_number(name, *typed).to_double();
  if (number >= 0) return number;
  throw InputError(fmt::format("{}: {} is not a time in seconds, such as 30 or 0.5", name, *typed));
}

std::string in_lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace gladder::cli
