#include <algorithm>
#include <ostream>

#include "fields.h"
#include "gladder/life/run.h"
#include "workspace.h"

namespace gladder::web {
namespace {

std::string_view name_of_edges(const life::Topology& grid) {
  if (grid.edges() == life::Edges::plane) return "plane";
  if (!grid.is_literal()) return "suffix";
  return grid.edges() == life::Edges::dead ? "dead" : "torus";
}

Record state_of(const std::string& id, const Session& session) {
  const auto [document, earliest, progress] = session.snapshot();
  const life::Automaton automaton(document.rule, document.topology);
  return fields_of(document.pattern, automaton)
      .add({{"id", id},
            {"states", automaton.states()},
            {"edges", name_of_edges(document.topology)},
            {"board", life::fields_of(board_of(document.topology))},
            {"earliest", earliest},
            {"progress", progress}});
}

/// A session holds its comments, and sends them back, outside any budget.
void drop_excess_comments(life::Document& document) {
  constexpr std::size_t kMostBytes = 1 << 20;
  std::size_t bytes = 0;
  const auto excess = std::ranges::find_if(document.comments, [&](const std::string& comment) {
    return (bytes += comment.size() + sizeof(std::string)) > kMostBytes;
  });
  if (excess == document.comments.end()) return;
  document.comments = std::vector(document.comments.begin(), excess);
  document.warnings.emplace_back("the viewer keeps only the first 1 MiB of comments");
}

Response get_state(Workspace& workspace, Request& request) {
  return json_response(state_of(request.id, *workspace.sessions.find(request.id)));
}

Response get_catalogue(Workspace&, Request&) {
  Value::List rules;
  for (const life::NamedRule& rule : life::well_known_rules()) {
    rules.emplace_back(Record{{"name", rule.name}, {"rule", rule.spelling}});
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
    document = life::open_document_within(
        fmt::format("soup:{0}x{0}:{1}", side, std::random_device()()), {}, workspace.context);
  } else if (!request.body.empty()) {
    document = life::read_document_within(std::move(request.body),
                                          query.has("name") ? query.text("name") : "pattern", {},
                                          workspace.context);
    drop_excess_comments(document);
  }
  const auto session = std::make_shared<Session>(document, workspace.context);
  return json_response(state_of(workspace.sessions.add(session), *session)
                           .add({{"name", document.name},
                                 {"comments", document.comments},
                                 {"warnings", document.warnings}}));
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
  // Sampling needs two bytes a block beside its result.
  const std::size_t bytes = std::size_t{3} * viewport.columns * viewport.rows;
  const bool is_small = bytes <= workspace.context.memory.limit() / 16;
  Reservation memory(workspace.context.memory);
  std::unique_lock turn(workspace.view_turn, std::defer_lock);
  if (!is_small) {
    turn.lock();
    memory.resize(static_cast<double>(bytes), "the view");
  } else if (!memory.try_resize(static_cast<double>(bytes))) {
    // The page must be able to draw while a job fills the budget.
    turn.lock();
    memory.assign(bytes);
  }
  const auto blocks =
      life::sample(workspace.sessions.find(request.id)->snapshot().document.pattern, viewport);
  return {{blocks.begin(), blocks.end()}, kBytesType, std::move(memory), std::move(turn)};
}

Response get_palettes(Workspace& workspace, Request& request) {
  const life::Rule rule = workspace.sessions.find(request.id)->snapshot().document.rule;
  const auto colours = [&](life::Theme theme, bool shrunk) {
    Value::List list;
    for (const life::Colour colour : life::palette(rule, theme, shrunk)) {
      list.emplace_back(Value::List{colour.red, colour.green, colour.blue});
    }
    return list;
  };
  const auto both = [&](life::Theme theme) {
    return Record{{"states", colours(theme, false)}, {"densities", colours(theme, true)}};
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
    cells.push_back({places[at], places[at + 1], state});
  }
  workspace.sessions.find(request.id)->edit([&](life::Document& document) {
    document.pattern = document.pattern.with_cells(cells, workspace.context);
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
    if (body.has("edges")) document = with_topology(document, board_for(body, document));
    if (body.has("rule")) document = with_rule(document, body.text("rule"));
  });
  return get_state(workspace, request);
}

Response analyse_pattern(Workspace& workspace, Request& request) {
  return json_response(workspace.sessions.find(request.id)->analyse().fields());
}

/// Keeps what is written, up to a limit, because a small pattern in memory can be a vast file.
class BoundedText : public std::streambuf {
 public:
  explicit BoundedText(const MemoryBudget& budget) : memory(budget) {}

  std::string text;
  Reservation memory;

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    constexpr std::size_t kMostBytes = std::size_t{256} << 20;
    if (text.size() + count > kMostBytes) {
      throw LimitError("the file would have more than 256 MiB; save it as macrocell");
    }
    // As it grows it is copied.
    memory.resize(2 * static_cast<double>(text.size() + count), "the file");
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
  BoundedText file(workspace.context.memory);
  std::ostream out(&file);
  out.exceptions(std::ios::badbit);
  life::write_document_within(out, workspace.sessions.find(request.id)->snapshot().document, format,
                              workspace.context);
  return {std::move(file.text), kBytesType, std::move(file.memory)};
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
