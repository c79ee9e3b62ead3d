// What a pattern or its selection is, what it is made of, where it goes, and where it came from.

#include "gladder/life/analysis.h"
#include "gladder/life/objects.h"
#include "gladder/life/run.h"
#include "gladder/life/search.h"
#include "life_answers.h"

namespace gladder::web {
namespace {

/// The selected cells on the plane; or all, on their grid, if nothing is selected or the board is.
life::Document subject_of(const life::Draft& draft, const Context& context) {
  const bool is_whole = !draft.selection || draft.selection == board_of(draft.document.topology);
  return is_whole ? draft.document : draft.clip(context).document;
}

template <bool kHeedsSelection>
Response analyse_cells(Workspace& workspace, Request& request) {
  Record fields;
  workspace.sessions.find(request.id)->arrange([&](Desk& desk, const Context& context) {
    const life::Document subject =
        kHeedsSelection ? subject_of(desk.draft(), context) : desk.document();
    const life::Analysis analysis =
        life::analyse_within(automaton_of(subject), subject.pattern, {}, context);
    fields = analysis.fields();
    if (kHeedsSelection)
      fields.add("name", life::Object{subject.pattern, {}, analysis.apgcode}.name(subject.rule));
  });
  return json_response(fields);
}

Response list_objects(Workspace& workspace, Request& request) {
  constexpr std::size_t kMostListed = 10'000;
  Record answer;
  workspace.sessions.find(request.id)->arrange([&](Desk& desk, const Context& context) {
    const life::Document subject = subject_of(desk.draft(), context);
    std::vector<std::string> warnings;
    const life::ObjectOptions options{
        .on_warning = [&](const std::string& text) { warnings.push_back(text); }};
    const std::vector<life::Object> objects =
        find_objects(subject.pattern, automaton_of(subject), options, context);
    Value::List list;
    for (const life::Object& object :
         std::span(objects).first(std::min(objects.size(), kMostListed)))
      list.emplace_back(
          object.fields(subject.rule).add("bounds", life::fields_of(object.cells.bounds())));
    answer = {{"count", objects.size()}, {"list", std::move(list)}, {"warnings", warnings}};
  });
  return json_response(answer);
}

Response trace_envelope(Workspace& workspace, Request& request) {
  const int generations = Fields::of_body(request).integer("generations", 0, 1'000'000);
  workspace.sessions.find(request.id)->arrange([&](Desk& desk, const Context& context) {
    const life::Document& document = desk.document();
    desk.envelope = desk.outcome = {};
    if (generations == 0) return;
    desk.envelope = envelope(document.pattern, automaton_of(document), generations, context);
    life::Simulation simulation(automaton_of(document), document.pattern, context);
    simulation.advance(generations);
    desk.outcome = simulation.pattern();
  });
  return json_response(state_of(workspace, request.id));
}

/// What is found floats, in its place.
Response find_parent(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  life::ParentQuery query;
  if (body.has("generations")) query.generations = body.integer("generations", 1, 100);
  if (body.has("margin")) query.margin = body.integer("margin", 0, 100);
  const life::SearchOptions options{
      .fewest = body.flag("fewest"),
      .seconds = body.optional_integer("seconds", 1, 3600).value_or(60)};
  Record found;
  workspace.sessions.find(request.id)->arrange([&](Desk& desk, const Context& context) {
    query.target = subject_of(desk.draft(), context);
    if (query.target.pattern.empty())
      throw InputError("there are no live cells; select some first");
    life::Search search(query, options, context);
    try {
      search.run();
    } catch (const Interrupted&) {
      // A search for the fewest cells has a parent long before it has the proof.
      if (search.finds().empty()) throw;
    }
    std::optional<life::Pattern> parent;
    if (!search.finds().empty()) parent = search.finds().front();
    if (parent) desk.floating = life::Draft{search.document(*parent)}.clip(context);
    found = search.fields(parent).add("description", search.description());
  });
  return json_response(state_of(workspace, request.id).add("search", found));
}

}  // namespace

std::vector<Route> study_routes() {
  using enum Method;
  return {
      {kPost, "/api/life/{id}/analyse", analyse_cells<false>},
      {kPost, "/api/life/{id}/identify", analyse_cells<true>},
      {kPost, "/api/life/{id}/objects", list_objects},
      {kPost, "/api/life/{id}/envelope", trace_envelope},
      {kPost, "/api/life/{id}/parent", find_parent},
  };
}

}  // namespace gladder::web
