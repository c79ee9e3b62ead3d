#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "gladder/big_int.h"
#include "gladder/record.h"
#include "route.h"

namespace gladder::web {

using Json = nlohmann::json;

[[nodiscard]] Response json_response(const Record& record);

/// The named values of a request. A missing or wrong one throws InputError, which names it.
class Fields {
 public:
  [[nodiscard]] static Fields of_query(const Request& request);
  [[nodiscard]] static Fields of_body(const Request& request);

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name) const;
  /// A JSON integer, or a string such as "1e6" or "2^100".
  [[nodiscard]] BigInt number(const std::string& name) const;
  [[nodiscard]] int integer(const std::string& name, int least, int most) const;
  /// Arrays; a missing one is empty.
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::vector<BigInt> numbers(const std::string& name) const;

 private:
  [[nodiscard]] const Json& value(const std::string& name) const;
  template <class T>
  [[nodiscard]] std::vector<T> list(const std::string& name,
                                    T (*convert)(const std::string&, const Json&)) const;

  Json::object_t values_;
};

}  // namespace gladder::web
