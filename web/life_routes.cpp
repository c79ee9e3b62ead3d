#include <algorithm>
#include <ostream>

#include "fields.h"
#include "gladder/life/render.h"
#include "workspace.h"

namespace gladder::web {
namespace {

Json json_of_box(const std::optional<life::Box>& box) {
  if (!box) return nullptr;
  return {{"left", box->left.to_string()},
          {"top", box->top.to_string()},
          {"right", box->right.to_string()},
          {"bottom", box->bottom.to_string()}};
}

std::string_view name_of_edges(const life::Topology& grid) {
  if (grid.edges() == life::Edges::plane) return "plane";
  if (!grid.is_literal()) return "suffix";
  return grid.edges() == life::Edges::dead ? "dead" : "torus";
}

Json json_of_state(const std::string& id, const Session& session) {
  const auto [document, earliest, progress] = session.snapshot();
  const life::Topology& grid = document.topology;
  return {{"id", id},
          {"rule", document.rule.name() + (grid.is_literal() ? "" : grid.suffix())},
          {"states", document.rule.states()},
          {"edges", name_of_edges(grid)},
          {"board", json_of_box(board_of(grid))},
          {"generation", document.pattern.generation().to_string()},
          {"earliest", earliest.to_string()},
          {"population", document.pattern.population().to_string()},
          {"bounds", json_of_box(document.pattern.bounds())},
          {"progress", progress ? Json(*progress) : Json()}};
}

Response get_state(Workspace& workspace, Request& request) {
  return json_response(json_of_state(request.id, *workspace.sessions.find(request.id)));
}

Response get_catalogue(Workspace&, Request&) {
  Json rules = Json::array();
  for (const life::NamedRule& rule : life::well_known_rules()) {
    rules.push_back({{"name", rule.name}, {"rule", rule.spelling}});
  }
  return json_response({{"patterns", life::built_in_patterns()}, {"rules", rules}});
}

Response open_simulation(Workspace& workspace, Request& request) {
  workspace.require_free_memory();
  const Fields query = Fields::of_query(request);
  life::Document document;
  if (query.has("built_in")) {
    document = life::built_in_document(query.text("built_in"));
  } else if (query.has("soup")) {
    const int side = query.integer("soup", 1, 4096);
    document.pattern = life::random_soup(side, side, std::random_device()());
  } else if (!request.body.empty()) {
    document = life::read_document(std::move(request.body),
                                   query.has("name") ? query.text("name") : "pattern",
                                   {.memory = workspace.options.memory});
    workspace.require_free_memory();
  }
  const auto session = std::make_shared<Session>(document, workspace.options, workspace.is_closing);
  Json state = json_of_state(workspace.sessions.add(session), *session);
  state["name"] = document.name;
  state["comments"] = document.comments;
  state["warnings"] = document.warnings;
  return json_response(state);
}

Response close_simulation(Workspace& workspace, Request& request) {
  workspace.sessions.remove(request.id)->cancel();
  return {};
}

Response get_view(Workspace& workspace, Request& request) {
  constexpr int kMostSide = 4096;
  const Fields query = Fields::of_query(request);
  const life::Viewport viewport{{query.number("x"), query.number("y")},
                                query.integer("columns", 1, kMostSide),
                                query.integer("rows", 1, kMostSide),
                                query.has("shrink") ? query.integer("shrink", 0, 4096) : 0};
  const auto blocks =
      life::sample(workspace.sessions.find(request.id)->snapshot().document.pattern, viewport);
  return {{blocks.begin(), blocks.end()}, kBytesType};
}

Response get_palettes(Workspace& workspace, Request& request) {
  const life::Rule rule = workspace.sessions.find(request.id)->snapshot().document.rule;
  const auto colours = [&](life::Theme theme, bool shrunk) {
    Json list = Json::array();
    for (const life::Colour colour : life::palette(rule, theme, shrunk)) {
      list.push_back({colour.red, colour.green, colour.blue});
    }
    return list;
  };
  const auto both = [&](life::Theme theme) {
    return Json{{"states", colours(theme, false)}, {"densities", colours(theme, true)}};
  };
  return json_response({{"light", both(life::Theme::light)}, {"dark", both(life::Theme::dark)}});
}

Response travel(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  workspace.sessions.find(request.id)->travel([&](const BigInt& now) {
    return body.has("to") ? body.number("to") : now + body.number("by");
  });
  return get_state(workspace, request);
}

Response cancel_job(Workspace& workspace, Request& request) {
  workspace.sessions.find(request.id)->cancel();
  return {};
}

Response set_cells(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const auto state = static_cast<life::State>(body.integer("state", 0, UINT8_MAX));
  const std::vector<BigInt> places = body.numbers("cells");
  if (places.size() % 2 != 0) throw InputError("cells: expected x and y for each cell");
  std::vector<life::Cell> cells;
  for (std::size_t at = 0; at < places.size(); at += 2) {
    cells.push_back({places[at], places[at + 1], std::max<life::State>(state, 1)});
  }
  const life::Pattern stroke = life::Pattern::from_cells(cells);
  workspace.sessions.find(request.id)->edit([&](life::Document& document) {
    const life::Pattern& old = document.pattern;
    document.pattern = state == 0 ? old - stroke : (stroke | old).with_generation(old.generation());
  });
  return get_state(workspace, request);
}

/// A board of the size asked for, with the cells in its middle.
life::Topology board_for(const Fields& body, const life::Document& document) {
  const std::string edges = body.text("edges");
  if (edges == "plane") return {};
  if (edges != "dead" && edges != "torus") throw InputError("edges: expected plane, dead or torus");
  const int width = body.integer("width", 1, INT32_MAX);
  const int height = body.integer("height", 1, INT32_MAX);
  const auto old = board_of(document.topology);
  const life::Box inner = old && old->width() == width && old->height() == height
                              ? *old
                              : document.pattern.bounds().value_or(life::Box{});
  if (inner.width() > width || inner.height() > height) {
    throw InputError(fmt::format("the cells need a board of at least {} × {}",
                                 inner.width().to_string(), inner.height().to_string()));
  }
  const BigInt left = inner.left - (width - inner.width()) / 2;
  const BigInt top = inner.top - (height - inner.height()) / 2;
  return life::Topology::board({left, top, left + width - 1, top + height - 1},
                               edges == "dead" ? life::Edges::dead : life::Edges::torus);
}

Response set_rule(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  workspace.sessions.find(request.id)->edit([&](life::Document& document) {
    if (body.has("edges")) document.topology = board_for(body, document);
    if (!body.has("rule")) return;
    const std::string text = body.text("rule");
    const std::size_t colon = text.find(':');
    // A rule that came inside the pattern's file cannot be found again by its name.
    const std::string name = text.substr(0, colon);
    if (name != document.rule.name()) document.rule = life::Rule::parse(name);
    if (colon != text.npos) document.topology = life::Topology::parse(text.substr(colon + 1));
  });
  return get_state(workspace, request);
}

Response analyse_pattern(Workspace& workspace, Request& request) {
  const life::Analysis analysis = workspace.sessions.find(request.id)->analyse();
  Json facts = {{"kind", name_of(analysis.kind)}};
  const auto add = [&](const char* name, const auto& fact) {
    if (fact) facts[name] = *fact;
  };
  add("period", analysis.period);
  add("dx", analysis.dx);
  add("dy", analysis.dy);
  add("speed", analysis.speed);
  add("heat", analysis.heat);
  add("symmetry", analysis.symmetry);
  add("apgcode", analysis.apgcode);
  add("lifespan", analysis.lifespan);
  add("escaping", analysis.escaping);
  add("growth_order", analysis.growth_order);
  if (analysis.final_population) facts["final_population"] = analysis.final_population->to_string();
  if (analysis.kind == life::Kind::unknown) facts["examined"] = analysis.examined;
  return json_response(facts);
}

/// Keeps what is written, up to a limit, because a small pattern in memory can be a vast file.
class BoundedText : public std::streambuf {
 public:
  std::string text;

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    constexpr std::size_t kMostBytes = std::size_t{256} << 20;
    if (text.size() + count > kMostBytes) {
      throw LimitError("the file would have more than 256 MiB; save it as macrocell");
    }
    text.append(bytes, count);
    return count;
  }
  int overflow(int byte) override {
    const char letter = static_cast<char>(byte);
    if (byte != traits_type::eof()) xsputn(&letter, 1);
    return 0;
  }
};

Response get_file(Workspace& workspace, Request& request) {
  const life::Format format = life::format_named(Fields::of_query(request).text("format"));
  if (format != life::Format::rle && format != life::Format::macrocell) {
    throw InputError("format: expected rle or mc");
  }
  BoundedText file;
  std::ostream out(&file);
  out.exceptions(std::ios::badbit);
  life::write_document(out, workspace.sessions.find(request.id)->snapshot().document, format);
  return {std::move(file.text), kBytesType};
}

}  // namespace

std::vector<Route> life_routes() {
  using enum Method;
  return {
      {kGet, "/api/life/catalogue", get_catalogue},
      {kPost, "/api/life", open_simulation},
      {kGet, "/api/life/{id}", get_state},
      {kDelete, "/api/life/{id}", close_simulation},
      {kGet, "/api/life/{id}/view", get_view},
      {kGet, "/api/life/{id}/palettes", get_palettes},
      {kGet, "/api/life/{id}/file", get_file},
      {kPost, "/api/life/{id}/advance", travel},
      {kPost, "/api/life/{id}/cancel", cancel_job},
      {kPost, "/api/life/{id}/cells", set_cells},
      {kPost, "/api/life/{id}/rule", set_rule},
      {kPost, "/api/life/{id}/analyse", analyse_pattern},
  };
}

}  // namespace gladder::web
