#include "fields.h"
#include "gladder/ladder/problem.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/solve.h"
#include "workspace.h"

namespace gladder::web {
namespace {

ladder::WordGraph graph_for(Workspace& workspace, const Fields& body) {
  return body.has("list") ? *workspace.lists.find(body.text("list")) : workspace.english;
}

Json json_of_count(const std::optional<std::size_t>& count) {
  return count ? Json(*count) : Json();
}

Response open_list(Workspace& workspace, Request& request) {
  workspace.require_free_memory();
  const Fields query = Fields::of_query(request);
  const auto lexicon = ladder::Lexicon::parse(std::move(request.body),
                                              query.has("name") ? query.text("name") : "list");
  workspace.require_free_memory();
  std::size_t skipped = 0;
  for (const ladder::Skipped& group : lexicon.skipped()) skipped += group.count;
  const std::string id = workspace.lists.add(std::make_shared<const ladder::WordGraph>(lexicon));
  return json_response({{"id", id}, {"words", lexicon.size()}, {"skipped", skipped}});
}

Response open_problem(Workspace& workspace, Request& request) {
  workspace.require_free_memory();
  const Fields query = Fields::of_query(request);
  const auto [from, to, lexicon] = ladder::Problem::parse(
      std::move(request.body), query.has("name") ? query.text("name") : "problem");
  const std::string id = workspace.lists.add(std::make_shared<const ladder::WordGraph>(lexicon));
  return json_response({{"id", id}, {"words", lexicon.size()}, {"from", from}, {"to", to}});
}

Response close_list(Workspace& workspace, Request& request) {
  workspace.lists.remove(request.id);
  return {};
}

/// Null if there are more words than a page can draw.
Json json_of_layers(const ladder::LadderSet& ladders) {
  constexpr std::size_t kMostWords = 5000;
  std::size_t words = 0;
  Json layers = Json::array();
  for (const auto& layer : ladders.layers()) {
    words += layer.size();
    if (words > kMostWords) return nullptr;
    Json& nodes = layers.emplace_back();
    for (const auto& node : layer) nodes.push_back({{"word", node.word}, {"next", node.next}});
  }
  return layers;
}

Response solve_ladder(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const ladder::LadderSet ladders = ladder::solve(graph_for(workspace, body), body.text("from"),
                                                  body.text("to"), {.avoid = body.texts("avoid")});
  return json_response({{"from", ladders.from()},
                        {"to", ladders.to()},
                        {"steps", json_of_count(ladders.steps())},
                        {"length", ladders.length()},
                        {"count", ladders.count().to_string()},
                        {"explanation", ladders.explanation()},
                        {"layers", json_of_layers(ladders)}});
}

Response set_puzzle(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  ladder::PuzzleOptions options;
  if (body.has("length")) options.length = body.integer("length", 1, 100);
  if (body.has("par")) options.par = body.integer("par", 1, 100);
  options.seed = body.has("seed") ? body.integer("seed", 0, INT32_MAX) : std::random_device()();

  const auto solution = ladder::make_puzzle(graph_for(workspace, body), options,
                                            [&](double) { return !workspace.is_closing; });
  if (!solution) {
    throw InputError(fmt::format("the list has no puzzle of {} letters with par {}; try others",
                                 options.length, options.par));
  }
  return json_response({{"from", solution->front()},
                        {"to", solution->back()},
                        {"par", solution->size() - 1},
                        {"solution", *solution}});
}

Response check_ladder(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const ladder::WordGraph graph = graph_for(workspace, body);
  ladder::Ladder words = body.texts("ladder");
  const ladder::Verdict verdict = ladder::check(graph, words);
  for (std::string& word : words) word = graph.lexicon().normalise(word);
  return json_response({{"ladder", words},
                        {"wrong_step", json_of_count(verdict.wrong_step)},
                        {"problem", verdict.problem},
                        {"par", json_of_count(verdict.par)}});
}

Response give_hint(Workspace& workspace, Request& request) {
  const Fields body = Fields::of_body(request);
  const ladder::LadderSet ladders =
      ladder::solve_politely(graph_for(workspace, body), body.text("from"), body.text("to"));
  return json_response({{"hint", ladders.steps() > 0 ? Json(ladders.best()[1]) : Json()},
                        {"steps", json_of_count(ladders.steps())}});
}

}  // namespace

std::vector<Route> ladder_routes() {
  using enum Method;
  return {
      {kPost, "/api/ladder/lists", open_list},      {kDelete, "/api/ladder/lists/{id}", close_list},
      {kPost, "/api/ladder/solve", solve_ladder},   {kPost, "/api/ladder/puzzle", set_puzzle},
      {kPost, "/api/ladder/check", check_ladder},   {kPost, "/api/ladder/hint", give_hint},
      {kPost, "/api/ladder/problem", open_problem},
  };
}

}  // namespace gladder::web
