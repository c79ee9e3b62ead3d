#include <fmt/format.h>

#include <algorithm>

#include "gladder/error.h"
#include "gladder/ladder/puzzle.h"
#include "gladder/ladder/solve.h"
#include "graph/graph_index.h"
#include "graph/moves.h"
#include "lexicon/offensive_words.h"
#include "search/explanation.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

std::string explain_bad_move(const Moves& moves, const Letters& from, const Letters& to) {
  if (from == to) return "changes nothing";
  if (!can_resize(moves, from.size(), to.size())) return "changes the length of the word";
  if (from.size() != to.size() || !moves.change) return "is not one of the allowed moves";
  std::size_t changed = 0;
  for (std::size_t at = 0; at < from.size(); ++at) changed += from[at] != to[at];
  return fmt::format("changes {} letters, not one", changed);
}

/// Empty if the step between two keys is right.
std::string problem_with_step(const GraphIndex& index, const std::string& from,
                              const std::string& to, bool is_last) {
  const WordTable& table = index.table;
  std::vector<std::string> strangers;
  const Letters before = table.alphabet.split(from, strangers);
  const Letters after = table.alphabet.split(to, strangers);
  if (!is_one_move(index.moves, before, after)) {
    return fmt::format("'{}' to '{}' {}", excerpt(table.shown(from)), excerpt(table.shown(to)),
                       explain_bad_move(index.moves, before, after));
  }
  const bool is_accepted = table.find(to) != kNoWord || (is_last && table.withholds(to));
  return is_accepted ? "" : explain_unlisted(index.lexicon, to);
}

}  // namespace

Verdict check(const WordGraph& graph, const Ladder& ladder) {
  return check_within(graph, ladder, {});
}

Verdict check_within(const WordGraph& graph, const Ladder& ladder, const Context& context) {
  if (ladder.empty()) throw InputError("a ladder needs at least one word");
  const GraphIndex& index = index_of(graph);
  const LadderSet shortest = solve_within(graph, ladder.front(), ladder.back(), {}, context);
  Verdict verdict;
  verdict.par = shortest.steps();
  verdict.count = shortest.count();
  for (std::size_t step = 1; step < ladder.size() && !verdict.wrong_step; ++step) {
    verdict.problem = problem_with_step(index, index.table.key(ladder[step - 1]),
                                        index.table.key(ladder[step]), step + 1 == ladder.size());
    if (!verdict.problem.empty()) verdict.wrong_step = step;
  }
  if (ladder.size() == 1 && !verdict.par) {
    verdict.wrong_step = 0;
    verdict.problem = explain_unlisted(index.lexicon, ladder.front());
  }
  verdict.is_shortest = !verdict.wrong_step && verdict.par == ladder.size() - 1;
  return verdict;
}

Verdict check_with(const WordGraph& graph, const Lexicon& common, const Ladder& ladder,
                   const Context& context) {
  Verdict verdict = check_within(graph, ladder, context);
  for (std::size_t step = 1; step + 1 < ladder.size() && !verdict.wrong_step; ++step) {
    if (!common.contains(ladder[step])) {
      verdict.uncommon.push_back(graph.lexicon().normalise(ladder[step]));
    }
  }
  return verdict;
}

Record Verdict::fields() const {
  return {
      {"valid", !wrong_step},    {"par", par},     {"wrong_step", wrong_step}, {"problem", problem},
      {"shortest", is_shortest}, {"count", count}, {"uncommon", uncommon}};
}

LadderSet solve_politely(const WordGraph& graph, std::string_view from, std::string_view to) {
  return solve_politely_within(graph, from, to, {});
}

LadderSet solve_politely_within(const WordGraph& graph, std::string_view from, std::string_view to,
                                const Context& context) {
  return solve_politely_under(graph, from, to, {}, context);
}

LadderSet solve_politely_under(const WordGraph& graph, std::string_view from, std::string_view to,
                               Constraints constraints, const Context& context) {
  const auto is_asked_for = [&](const std::string& word) {
    const auto is_same = [&](std::string_view given) {
      return graph.lexicon().normalise(given) == word;
    };
    return is_same(from) || is_same(to) || std::ranges::any_of(constraints.via, is_same);
  };
  // Most answers are clean at once, so words are avoided only as they turn up.
  while (true) {
    LadderSet ladders = solve_within(graph, from, to, constraints, context);
    const std::size_t known = constraints.avoid.size();
    const std::vector<std::vector<LadderSet::Node>> layers = ladders.layers();
    for (std::size_t layer = 1; layer + 1 < layers.size(); ++layer) {
      for (const LadderSet::Node& node : layers[layer]) {
        if (is_offensive_in(index_of(graph).table, node.word) && !is_asked_for(node.word))
          constraints.avoid.push_back(node.word);
      }
    }
    if (constraints.avoid.size() == known) return ladders;
  }
}

}  // namespace gladder::ladder
