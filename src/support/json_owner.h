#pragma once

#include <nlohmann/json.hpp>

namespace gladder {

/// Holds JSON of modest depth, and frees it from the leaves up. nlohmann's own destructor allocates
/// unless a value is empty, and so ends the process when memory has run out.
struct JsonOwner {
  ~JsonOwner() { dismantle(value); }  // NOLINT(bugprone-exception-escape)

  static void dismantle(nlohmann::json& json) {
    if (!json.is_structured()) return;
    for (nlohmann::json& part : json) dismantle(part);
    json.clear();
  }

  nlohmann::json value;
};

}  // namespace gladder
