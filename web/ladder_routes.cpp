#include "fields.h"
#include "gladder/ladder/problem.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/solve.h"
#include "workspace.h"

namespace gladder::web {
namespace {

ladder::WordGraph graph_for(Workspace& workspace, const Fields& body) {
  const auto moves = body.has("moves") ? ladder::Moves::parse(body.text("moves")) : ladder::Moves();
  return body.has("list") ? workspace.lists.find(body.text("list"))->graph(moves)
                          : workspace.english.graph(moves);
}

Response open_list(Workspace& workspace, Request& request) {
  workspace.require_free_memory();
  const Fields query = Fields::of_query(request);
  const auto lexicon = ladder::Lexicon::parse_within(
      std::move(request.body), query.has("name") ? query.text("name") : "list", {},
      workspace.context);
  std::size_t skipped = 0;
  for (const ladder::Skipped& group : lexicon.skipped()) skipped += group.count;
  const std::string id = workspace.lists.add(std::make_shared<WordList>(lexicon));
  Value::List notes;
  for (const ladder::Note& note : lexicon.notes()) notes.emplace_back(note.text);
  return json_response(
      {{"id", id}, {"words", lexicon.size()}, {"skipped", skipped}, {"notes", notes}});
}

Response open_problem(Workspace& workspace, Request& request) {
  workspace.require_free_memory();
  const Fields query = Fields::of_query(request);
  const auto [from, to, lexicon] =
      ladder::Problem::parse(std::move(request.body),
                             query.has("name") ? query.text("name") : "problem", workspace.context);
  const std::string id = workspace.lists.add(std::make_shared<WordList>(lexicon));
  return json_response({{"id", id}, {"words", lexicon.size()}, {"from", from}, {"to", to}});
}

Response close_list(Workspace& workspace, Request& request) {
  workspace.lists.remove(request.id);
  return {};
}

/// Null if there are more words than a page can draw.
Value drawable_layers(const ladder::LadderSet& ladders) {
  constexpr std::size_t kMostWords = 5000;
  std::size_t words = 0;
  Value::List layers;
  for (const auto& layer : ladders.layers()) {
    words += layer.size();
    if (words > kMostWords) return nullptr;
    Value::List nodes;
    for (const auto& node : layer)
      nodes.emplace_back(Record{{"word", node.word}, {"next", node.next}});
    layers.emplace_back(std::move(nodes));
  }
  return layers;
}

Response solve_ladder(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const ladder::WordGraph graph = graph_for(workspace, body);
  const std::string from = body.text("from");
  const std::string to = body.text("to");
  const ladder::Constraints constraints{.avoid = body.texts("avoid"), .via = body.texts("via")};
  const ladder::LadderSet ladders =
      body.flag("family_safe")
          ? ladder::solve_politely_under(graph, from, to, constraints, workspace.context)
          : ladder::solve_within(graph, from, to, constraints, workspace.context);
  return json_response(ladders.fields()
                           .add("explanation", ladders.explanation())
                           .add("layers", drawable_layers(ladders))
                           .add("best", ladders.empty() ? Value() : Value(ladders.best())));
}

Response new_puzzle(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  ladder::PuzzleOptions options;
  if (body.has("length")) options.length = body.integer("length", 1, 100);
  if (body.has("par")) options.par = body.integer("par", 1, 100);
  options.seed = body.has("seed") ? body.integer("seed", 0, INT32_MAX) : std::random_device()();

  const auto puzzle = ladder::set_puzzle(graph_for(workspace, body), options, workspace.context);
  if (!puzzle) {
    throw InputError(fmt::format("the list has no puzzle of {} letters with par {}; try others",
                                 options.length, options.par));
  }
  return json_response(puzzle->fields().add("solution", puzzle->solution));
}

Response check_ladder(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const ladder::WordGraph graph = graph_for(workspace, body);
  ladder::Ladder words = body.texts("ladder");
  const ladder::Verdict verdict = ladder::check_within(graph, words, workspace.context);
  for (std::string& word : words) word = graph.lexicon().normalise(word);
  return json_response(verdict.fields().add("ladder", words));
}

Response give_hint(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const ladder::LadderSet ladders = ladder::solve_politely_within(
      graph_for(workspace, body), body.text("from"), body.text("to"), workspace.context);
  return json_response({{"hint", ladders.hint()}, {"steps", ladders.steps()}});
}

}  // namespace

std::vector<Route> ladder_routes() {
  using enum Method;
  return {
      {kPost, "/api/ladder/lists", open_list},      {kDelete, "/api/ladder/lists/{id}", close_list},
      {kPost, "/api/ladder/solve", solve_ladder},   {kPost, "/api/ladder/puzzle", new_puzzle},
      {kPost, "/api/ladder/check", check_ladder},   {kPost, "/api/ladder/hint", give_hint},
      {kPost, "/api/ladder/problem", open_problem},
  };
}

}  // namespace gladder::web
