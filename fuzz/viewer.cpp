// The viewer's routes, called as plain functions with no socket. Each line is a request to a fresh
// simulation: the last part of a route's path, any "?name=value&...", a blank and the body.

#include "harness.h"
#include "route.h"
#include "rule/scanner.h"
#include "targets.h"
#include "workspace.h"

namespace gladder::fuzz {
namespace {

const web::Route* route_for(web::Method method, std::string_view ending) {
  static const std::vector<web::Route> routes = web::all_routes();
  for (const web::Route& route : routes) {
    if (route.method == method && route.path.ends_with("/" + std::string(ending))) return &route;
  }
  return nullptr;
}

void send_line(web::Workspace& workspace, const std::string& id, std::string_view line) {
  const std::size_t blank = std::min(line.find(' '), line.size());
  const auto parts = life::split(line.substr(0, blank), "?&");
  // What these open would outlive the input, and other targets feed their readers.
  if (parts.empty() || parts[0].ends_with("life") || parts[0].ends_with("lists") ||
      parts[0].ends_with("problem"))
    return;
  const web::Route* const route =
      route_for(blank < line.size() ? web::Method::kPost : web::Method::kGet, parts[0]);
  if (route == nullptr) return;
  web::Request request{id, {}, std::string(line.substr(blank))};
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const std::size_t sign = part.find('=');
    request.query.emplace(part.substr(0, sign), part.substr(sign + 1));
  }
  const auto response = unless_refused([&] { return route->answer(workspace, request); });
  require(!response || !response->body.empty(), "an answer has a body");
}

}  // namespace

void fuzz_viewer(std::string_view input) {
  static web::Workspace workspace({.memory = std::size_t{3} << 30, .threads = 1});
  workspace.english.graph().prepare();
  workspace.close();  // Long work then stops at its first chance.
  web::Request request{"", {{"built_in", "glider"}}, ""};
  const std::string state = route_for(web::Method::kPost, "life")->answer(workspace, request).body;
  constexpr std::string_view kKey = R"("id":")";
  request.id = state.substr(state.find(kKey) + kKey.size(), 32);
  for (const std::string_view line : life::split(input, "\n"))
    send_line(workspace, request.id, line);
  workspace.sessions.remove(request.id);
}

}  // namespace gladder::fuzz
