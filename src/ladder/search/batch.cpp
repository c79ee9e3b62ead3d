#include <algorithm>

#include "gladder/ladder/solve.h"
#include "job.h"
#include "threads.h"

namespace gladder::ladder {
namespace {

template <class Describe, class Deliver>
void solve_in_rounds(const WordGraph& graph, std::span<const WordPair> pairs,
                     const Constraints& constraints, const Describe& describe,
                     const Deliver& deliver, const Context& context) {
  // Rounds bound the memory for answers that wait their turn, and keep the output flowing.
  constexpr std::size_t kPairsPerThread = 256;
  Threads threads(context.threads);
  double done = 0;
  // Progress goes to the calling thread alone, and must not fall back while that builds an index.
  Context for_helpers = context;
  for_helpers.progress = {};
  Context for_caller = for_helpers;
  for_caller.progress = [&](double) { return context.keep_going(done); };
  std::vector<std::optional<std::invoke_result_t<Describe, LadderSet>>> answers;
  for (std::size_t start = 0; start < pairs.size(); start += answers.size()) {
    answers.resize(std::min(kPairsPerThread * threads.count(), pairs.size() - start));
    done = static_cast<double>(start) / static_cast<double>(pairs.size());
    threads.for_each(answers.size(), [&](std::size_t item, int worker) {
      const Context& own = worker == 0 ? for_caller : for_helpers;
      report_to(own, done);
      const auto& [from, to] = pairs[start + item];
      answers[item] = describe(solve_within(graph, from, to, constraints, own));
    });
    for (const auto& answer : answers) deliver(*answer);
  }
}

}  // namespace

void solve_batch(const WordGraph& graph, std::span<const WordPair> pairs,
                 const std::function<std::string(const LadderSet&)>& describe,
                 const std::function<void(const std::string&)>& deliver,
                 const BatchOptions& options, const Progress& progress) {
  solve_batch_within(graph, pairs, options.constraints, describe, deliver,
                     {.threads = options.threads, .progress = progress});
}

void solve_batch_within(const WordGraph& graph, std::span<const WordPair> pairs,
                        const Constraints& constraints,
                        const std::function<std::string(const LadderSet&)>& describe,
                        const std::function<void(const std::string&)>& deliver,
                        const Context& context) {
  solve_in_rounds(graph, pairs, constraints, describe, deliver, context);
}

std::vector<LadderSet> solve_all(const WordGraph& graph, std::span<const WordPair> pairs,
                                 const Constraints& constraints, const Context& context) {
  std::vector<LadderSet> all;
  all.reserve(pairs.size());
  solve_in_rounds(
      graph, pairs, constraints, [](LadderSet ladders) { return ladders; },
      [&](const LadderSet& ladders) { all.push_back(ladders); }, context);
  return all;
}

}  // namespace gladder::ladder
