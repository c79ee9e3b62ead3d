#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <utility>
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
  /// Nullopt if it is missing.
  [[nodiscard]] std::optional<int> optional_integer(const std::string& name, int least,
                                                    int most) const;
  /// True or false, or in a query 1 or 0. A missing one is false.
  [[nodiscard]] bool flag(const std::string& name) const;
  /// What one of several words stands for. A missing one is the first.
  template <class T>
  [[nodiscard]] T choice(const std::string& name,
                         std::initializer_list<std::pair<std::string_view, T>> choices) const {
    std::vector<std::string_view> words;
    for (const auto& [word, meaning] : choices) {
      if (!has(name) || text(name) == word) return meaning;
      words.push_back(word);
    }
    refuse_choice(name, words);
  }
  /// Arrays; a missing one is empty.
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::vector<BigInt> numbers(const std::string& name) const;

 private:
  [[noreturn]] static void refuse_choice(const std::string& name,
                                         const std::vector<std::string_view>& words);
  [[nodiscard]] const Json& value(const std::string& name) const;
  template <class T>
  [[nodiscard]] std::vector<T> list(const std::string& name,
                                    T (*convert)(const std::string&, const Json&)) const;

  Json::object_t values_;
};

}  // namespace gladder::web
