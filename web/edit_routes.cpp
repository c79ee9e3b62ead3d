// Selecting, editing, the clipboard, and undo.

#include <algorithm>
#include <random>

#include "life_answers.h"

namespace gladder::web {
namespace {

using life::Draft;

Response set_cells(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const auto state = static_cast<life::State>(body.integer("state", 0, UINT8_MAX));
  const std::vector<BigInt> places = body.numbers("cells");
  if (places.size() % 2 != 0) throw InputError("cells: expected x and y for each cell");
  std::vector<life::Cell> cells;
  for (std::size_t at = 0; at < places.size(); at += 2) {
    cells.push_back({places[at], places[at + 1], state});
  }
  workspace.sessions.find(request.id)->edit([&](Desk& desk, const Context& context) {
    Draft draft = desk.draft();
    const auto is_so = [&](const life::Cell& cell) {
      return draft.document.pattern.at(cell.x, cell.y) == cell.state;
    };
    if (body.flag("toggles") && !cells.empty() && is_so(cells.front())) {
      for (life::Cell& cell : cells) cell.state = 0;
    }
    if (std::ranges::all_of(cells, is_so)) return;
    draft.document.pattern = draft.document.pattern.with_cells(cells, context);
    desk.history.record_edit("drawing", std::move(draft));
  });
  return json_response(state_of(workspace, request.id));
}

Response select_cells(Workspace& workspace, Request& request) {
  enum class Extent { kBox, kAll, kLive, kNone };
  const Fields body = Fields::of_body(request);
  const auto extent = body.choice<Extent>("extent", {{"box", Extent::kBox},
                                                     {"all", Extent::kAll},
                                                     {"live", Extent::kLive},
                                                     {"none", Extent::kNone}});
  workspace.sessions.find(request.id)->arrange([&](Desk& desk, const Context& context) {
    std::optional<life::Box> box;
    if (extent == Extent::kBox)
      box = {body.number("left"), body.number("top"), body.number("right"), body.number("bottom")};
    if (extent == Extent::kAll) box = desk.document().pattern.bounds();
    if (extent == Extent::kLive) box = desk.draft().clip(context).document.pattern.bounds();
    desk.history.record_selection(box);
  });
  return json_response(state_of(workspace, request.id));
}

using Action = Draft (*)(const Draft&, const Fields&, const Context&);

template <Draft::Turn kTurn>
Draft turn_part(const Draft& draft, const Fields& /*body*/, const Context& context) {
  return draft.reoriented(kTurn, context);
}

template <Draft::Part kPart>
Draft clear_part(const Draft& draft, const Fields& /*body*/, const Context& context) {
  return draft.cleared(kPart, context);
}

template <Draft::Part kPart>
Draft advance_part(const Draft& draft, const Fields& body, const Context& context) {
  return draft.advanced(
      body.has("by") ? body.number("by") : automaton_of(draft.document).period_in_time(), kPart,
      context);
}

Draft move_part(const Draft& draft, const Fields& body, const Context& context) {
  return draft.cleared(Draft::Part::inside, context)
      .pasted(draft, body.number("dx"), body.number("dy"), Draft::PasteMode::add, context);
}

Draft fill_part(const Draft& draft, const Fields& body, const Context& context) {
  const int percent = body.optional_integer("percent", 0, 100).value_or(50);
  const unsigned seed =
      body.has("seed") ? body.integer("seed", 0, INT32_MAX) : std::random_device()();
  return draft.filled(percent / 100.0, seed, context);
}

/// An action goes to the floating clip if there is one, and otherwise to the selection.
Response edit_cells(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const std::string name = body.text("action");
  const auto action =
      body.choice<Action>("action", {{"clear", clear_part<Draft::Part::inside>},
                                     {"clear outside", clear_part<Draft::Part::outside>},
                                     {"fill", fill_part},
                                     {"move", move_part},
                                     {"advance", advance_part<Draft::Part::inside>},
                                     {"advance outside", advance_part<Draft::Part::outside>},
                                     {"turn clockwise", turn_part<Draft::Turn::clockwise>},
                                     {"turn anticlockwise", turn_part<Draft::Turn::anticlockwise>},
                                     {"flip left-right", turn_part<Draft::Turn::left_right>},
                                     {"flip top-bottom", turn_part<Draft::Turn::top_bottom>}});
  workspace.sessions.find(request.id)->edit([&](Desk& desk, const Context& context) {
    if (desk.floating) {
      desk.floating = action(*desk.floating, body, context);
    } else {
      desk.history.record_edit(name, action(desk.draft(), body, context));
    }
  });
  return json_response(state_of(workspace, request.id));
}

Response copy_cells(Workspace& workspace, Request& request) {
  const bool cuts = Fields::of_body(request).flag("cut");
  Response text;
  const auto copy = [&](Desk& desk, const Context& context) {
    desk.clipboard = desk.draft().clip(context);
    text = file_response(context.memory,
                         [&](std::ostream& out) { desk.draft().write_clip(out, context); });
    if (cuts) desk.history.record_edit("cut", desk.draft().cleared(Draft::Part::inside, context));
  };
  const std::shared_ptr<Session> session = workspace.sessions.find(request.id);
  cuts ? session->edit(copy) : session->arrange(copy);
  return text;
}

Response float_clip(Workspace& workspace, Request& request) {
  enum class Source { kGiven, kClipboard, kSelection, kNothing };
  const auto source =
      Fields::of_query(request).choice<Source>("from", {{"given", Source::kGiven},
                                                        {"clipboard", Source::kClipboard},
                                                        {"selection", Source::kSelection},
                                                        {"nothing", Source::kNothing}});
  workspace.sessions.find(request.id)->arrange([&](Desk& desk, const Context& context) {
    desk.floating.reset();
    if (source == Source::kNothing) return;
    if (source == Source::kClipboard) desk.floating = desk.clipboard;
    if (source == Source::kSelection) {
      if (!desk.draft().selection) throw InputError("nothing is selected; select some cells first");
      desk.floating = desk.draft().clip(context);
    }
    if (auto given =
            source == Source::kGiven ? document_in(workspace, request, context) : std::nullopt) {
      if (given->is_rule_assumed) given->rule = desk.document().rule;
      desk.floating = Draft{std::move(*given)}.clip(context);
    }
    if (!desk.floating || !desk.floating->selection)
      throw InputError("there are no cells to paste; copy some, or a pattern's RLE, first");
  });
  return json_response(state_of(workspace, request.id));
}

Response paste_clip(Workspace& workspace, Request& request) {
  using enum Draft::PasteMode;
  const Fields body = Fields::of_body(request);
  const auto mode =
      body.choice<Draft::PasteMode>("mode", {{"or", add}, {"xor", toggle}, {"copy", replace}});
  workspace.sessions.find(request.id)->edit([&](Desk& desk, const Context& context) {
    if (!desk.floating) throw InputError("no clip is floating; paste or pick up some cells first");
    const bool moves = body.flag("moves");
    const Draft ground = moves ? desk.draft().cleared(Draft::Part::inside, context) : desk.draft();
    desk.history.record_edit(
        moves ? "move" : "paste",
        ground.pasted(*desk.floating, body.number("dx"), body.number("dy"), mode, context));
    if (!body.flag("again")) desk.floating.reset();
  });
  return json_response(state_of(workspace, request.id));
}

/// Where there is no such step, nothing changes.
template <bool (life::EditHistory::*kStep)()>
Response step_through_history(Workspace& workspace, Request& request) {
  workspace.sessions.find(request.id)->edit([](Desk& desk, const Context& /*context*/) {
    (desk.history.*kStep)();
  });
  return json_response(described_state_of(workspace, request.id));
}

}  // namespace

std::vector<Route> edit_routes() {
  using enum Method;
  return {
      {kPost, "/api/life/{id}/cells", set_cells},
      {kPost, "/api/life/{id}/select", select_cells},
      {kPost, "/api/life/{id}/edit", edit_cells},
      {kPost, "/api/life/{id}/copy", copy_cells},
      {kPost, "/api/life/{id}/float", float_clip},
      {kPost, "/api/life/{id}/paste", paste_clip},
      {kPost, "/api/life/{id}/undo", step_through_history<&life::EditHistory::undo>},
      {kPost, "/api/life/{id}/redo", step_through_history<&life::EditHistory::redo>},
  };
}

}  // namespace gladder::web
