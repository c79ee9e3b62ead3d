#include "json_line.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

#include "harmless.h"

namespace gladder::cli {

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view value) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  text_ = std::ranges::all_of(value, plain)
              ? '"' + std::string(value) + '"'
              : nlohmann::json(value).dump(-1, ' ', /*ensure_ascii=*/harmless(value) != value,
                                           nlohmann::json::error_handler_t::replace);
}

Json& Json::set(std::string_view key, const Json& value) {
  return append(Json(key).text_ + ':' + value.text_);
}

Json& Json::push(const Json& value) { return append(value.text_); }

Json& Json::append(std::string_view item) {
  const char closer = text_.back();
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_.append(item).push_back(closer);
  return *this;
}

std::ostream& operator<<(std::ostream& out, const Json& value) { return out << value.text_; }

}  // namespace gladder::cli
