// The patterns and rules that there are to choose from. A request names a pattern only by its id.

#include <algorithm>
#include <chrono>

#include "life_answers.h"

namespace gladder::web {
namespace {

Response get_catalogue(Workspace& workspace, Request& /*request*/) {
  Value::List rules;
  for (const life::NamedRule& rule : life::well_known_rules()) {
    rules.emplace_back(Record{{"name", rule.name}, {"rule", rule.spelling}});
  }
  return json_response(
      {{"patterns", life::built_in_patterns()}, {"rules", rules}, {"first", workspace.first_mark}});
}

Response search_patterns(Workspace& workspace, Request& request) {
  constexpr std::size_t kPage = 200;
  const Fields query = Fields::of_query(request);
  const auto found = workspace.collection(query.flag("rescan"))
                         .search(query.has("search") ? query.text("search") : "");
  const std::size_t first = query.optional_integer("skip", 0, INT32_MAX).value_or(0);
  Value::List entries;
  for (std::size_t at = first; at < std::min(found.size(), first + kPage); ++at)
    entries.emplace_back(
        Record{{"id", found[at].id}, {"name", found[at].name}, {"group", found[at].group}});
  return json_response({{"count", found.size()}, {"entries", entries}});
}

Response list_work(Workspace& workspace, Request& /*request*/) {
  Value::List entries;
  for (const auto& [id, saved] : workspace.shelf.items())
    entries.emplace_back(
        Record{{"id", id}, {"saved", std::chrono::system_clock::to_time_t(saved)}});
  return json_response({{"entries", entries}});
}

Response get_thumbnail(Workspace& workspace, Request& request) {
  constexpr int kPixelsASide = 144;
  const life::Theme theme = theme_in(Fields::of_query(request));
  const std::scoped_lock turn(workspace.thumbnail_turn);
  Context context = workspace.context;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  context.progress = [&](double /*done*/) { return std::chrono::steady_clock::now() < deadline; };
  const life::Document document = entry_of(workspace, request.id, context);
  Response picture = file_response(context.memory, [&](std::ostream& out) {
    render_png(out, document.pattern, document.rule,
               {.size = kPixelsASide,
                .theme = theme,
                .memory = context.memory,
                .hexagons = automaton_of(document).is_hexagonal()});
  });
  picture.type = "image/png";
  return picture;
}

}  // namespace

std::vector<Route> collection_routes() {
  using enum Method;
  return {
      {kGet, "/api/life/catalogue", get_catalogue},
      {kGet, "/api/life/patterns", search_patterns},
      {kGet, "/api/life/patterns/{id}/thumbnail", get_thumbnail},
      {kGet, "/api/life/work", list_work},
  };
}

}  // namespace gladder::web
