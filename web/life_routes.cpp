// Opening, keeping, running and closing a simulation, and choosing its rule.

#include <random>

#include "life_answers.h"

namespace gladder::web {
namespace {

constexpr int kMostSoupSide = 4096;

Response get_state(Workspace& workspace, Request& request) {
  return json_response(state_of(workspace, request.id));
}

/// The rule and the grid of `own`, with no cells or with a soup of that side.
life::Document fresh_document(const life::Document& own, const Fields& query,
                              const Context& context) {
  life::Draft draft{{.rule = own.rule, .topology = own.topology}};
  if (!query.has("soup")) return draft.document;
  const int side = query.integer("soup", 1, kMostSoupSide);
  const life::Point& corner = own.topology.corner();
  return draft
      .with_selection(life::Box{corner.x, corner.y, corner.x + side - 1, corner.y + side - 1})
      .filled(0.5, std::random_device()(), context)
      .document;
}

Response open_simulation(Workspace& workspace, Request& request) {
  workspace.require_free_memory();
  const Fields query = Fields::of_query(request);
  const auto given = document_in(workspace, request, workspace.context);
  const life::Document document = given ? *given : fresh_document({}, query, workspace.context);
  const std::string id = workspace.sessions.add(std::make_shared<Session>(
      life::EditHistory({document}, workspace.context.memory), workspace.context));
  return json_response(described_state_of(workspace, id).add("warnings", document.warnings));
}

/// Under the rule of `own`, and in the middle of its board if there is room.
life::Document under_rule_of(const life::Document& own, life::Document document) {
  const auto board = board_of(own.topology);
  const life::Box cells = document.pattern.bounds().value_or(life::Box{});
  if (board && document.topology == life::Topology() && cells.width() <= board->width() &&
      cells.height() <= board->height()) {
    document.pattern =
        document.pattern.shifted(board->left + (board->width() - cells.width()) / 2 - cells.left,
                                 board->top + (board->height() - cells.height()) / 2 - cells.top);
    document.topology = own.topology;
  }
  return with_rule(std::move(document), own.rule);
}

Response open_in_simulation(Workspace& workspace, Request& request) {
  const Fields query = Fields::of_query(request);
  std::vector<std::string> warnings;
  workspace.sessions.find(request.id)->edit([&](Desk& desk, const Context& context) {
    std::optional<life::Document> document = document_in(workspace, request, context);
    if (!document) document = fresh_document(desk.document(), query, context);
    if (document->is_rule_assumed && query.flag("keeps_rule"))
      document = under_rule_of(desk.document(), std::move(*document));
    warnings = document->warnings;
    desk.history.record_edit("open", {std::move(*document)});
    desk.floating.reset();
    desk.envelope = desk.outcome = {};
  });
  return json_response(described_state_of(workspace, request.id).add("warnings", warnings));
}

Response keep_simulation(Workspace& workspace, Request& request) {
  const std::scoped_lock turn(workspace.shelf_turn);
  if (!workspace.sessions.contains(request.id)) {
    workspace.require_free_memory();
    if (auto work = workspace.shelf.load(request.id, workspace.context))
      workspace.sessions.add_as(request.id,
                                std::make_shared<Session>(std::move(*work), workspace.context));
  }
  workspace.shelf.keep(request.id, workspace.sessions.find(request.id));
  return json_response(described_state_of(workspace, request.id));
}

Response close_simulation(Workspace& workspace, Request& request) {
  const std::scoped_lock turn(workspace.shelf_turn);
  workspace.shelf.put_away(request.id);
  workspace.sessions.remove(request.id)->cancel();
  return {};
}

Response advance_simulation(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const auto goal = [&](const BigInt& now) {
    return body.has("to") ? body.number("to") : now + body.number("by");
  };
  workspace.sessions.find(request.id)->travel(goal, !body.flag("new_run"));
  return get_state(workspace, request);
}

Response pause_simulation(Workspace& workspace, Request& request) {
  workspace.sessions.find(request.id)->pause_at(Fields::of_body(request).number("at"));
  return get_state(workspace, request);
}

Response cancel_job(Workspace& workspace, Request& request) {
  workspace.sessions.find(request.id)->cancel();
  return {};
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
  workspace.sessions.find(request.id)->edit([&](Desk& desk, const Context& /*context*/) {
    life::Document document = desk.document();
    if (body.has("edges")) document = with_topology(document, board_for(body, document));
    if (body.has("rule")) document = with_rule(document, body.text("rule"));
    desk.history.record_edit("change of rule",
                             life::Draft{document}.with_selection(desk.draft().selection));
  });
  return json_response(described_state_of(workspace, request.id));
}

}  // namespace

std::vector<Route> life_routes() {
  using enum Method;
  return {
      {kPost, "/api/life", open_simulation},
      {kGet, "/api/life/{id}", get_state},
      {kDelete, "/api/life/{id}", close_simulation},
      {kPost, "/api/life/{id}/open", open_in_simulation},
      {kPost, "/api/life/{id}/keep", keep_simulation},
      {kPost, "/api/life/{id}/advance", advance_simulation},
      {kPost, "/api/life/{id}/pause", pause_simulation},
      {kPost, "/api/life/{id}/cancel", cancel_job},
      {kPost, "/api/life/{id}/rule", set_rule},
  };
}

}  // namespace gladder::web
