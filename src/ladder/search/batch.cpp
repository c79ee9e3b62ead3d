#include <algorithm>

#include "gladder/error.h"
#include "gladder/ladder/solve.h"
#include "threads.h"

namespace gladder::ladder {

void solve_batch(const WordGraph& graph, std::span<const WordPair> pairs,
                 const std::function<std::string(const LadderSet&)>& describe,
                 const std::function<void(const std::string&)>& deliver,
                 const BatchOptions& options, const Progress& progress) {
  // Rounds bound the memory for answers that wait their turn, and keep the output flowing.
  constexpr std::size_t kPairsPerThread = 256;
  Threads threads(options.threads);
  std::vector<std::string> answers;
  for (std::size_t start = 0; start < pairs.size(); start += answers.size()) {
    answers.resize(std::min(kPairsPerThread * threads.count(), pairs.size() - start));
    const double done = static_cast<double>(start) / static_cast<double>(pairs.size());
    threads.for_each(answers.size(), [&](std::size_t item, int worker) {
      if (worker == 0 && progress && !progress(done)) throw Interrupted();
      const auto& [from, to] = pairs[start + item];
      answers[item] = describe(solve(graph, from, to, options.constraints));
    });
    for (const std::string& answer : answers) deliver(answer);
  }
}

}  // namespace gladder::ladder
