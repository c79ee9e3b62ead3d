#pragma once

// The API as plain functions. Only the server knows the HTTP library.

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gladder/error.h"
#include "gladder/memory_budget.h"

namespace gladder::web {

class Workspace;

struct Request {
  /// What stood for "{id}" in the route's path.
  std::string id;
  std::multimap<std::string, std::string> query;
  std::string body;
};

// With the parameter, cpp-httplib leaves it uncompressed; on loopback that is much faster.
inline constexpr const char* kJsonType = "application/json; charset=utf-8";
inline constexpr const char* kBytesType = "application/octet-stream";

struct Response {
  std::string body = "{}";
  std::string type = kJsonType;
  /// What a large body holds on to until it has been sent.
  std::optional<Reservation> memory = {};
  std::unique_lock<std::mutex> turn = {};
};

enum class Status {
  kBadRequest = 400,
  kForbidden = 403,
  kNotFound = 404,
  kConflict = 409,
  kTooLarge = 413,
  kOverLimit = 422,
  kTooMany = 429,
  kFault = 500,
};

/// A request that is turned down for a reason that the library's errors do not cover.
class Refusal : public Error {
 public:
  Refusal(Status cause, const std::string& message) : Error(message), status(cause) {}

  Status status;
};

enum class Method { kGet, kPost, kDelete };

struct Route {
  Method method;
  std::string path;
  Response (*answer)(Workspace&, Request&);
};

[[nodiscard]] std::vector<Route> life_routes();
[[nodiscard]] std::vector<Route> edit_routes();
[[nodiscard]] std::vector<Route> study_routes();
[[nodiscard]] std::vector<Route> picture_routes();
[[nodiscard]] std::vector<Route> collection_routes();
[[nodiscard]] std::vector<Route> ladder_routes();
[[nodiscard]] std::vector<Route> all_routes();

/// {"error": message}.
[[nodiscard]] Response error_response(const std::string& message);

}  // namespace gladder::web
