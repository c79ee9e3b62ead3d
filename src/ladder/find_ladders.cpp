#include "gladder/classic.h"
#include "gladder/ladder/solve.h"

namespace gladder {

std::vector<std::vector<std::string>> find_ladders(const std::string& begin, const std::string& end,
                                                   const std::vector<std::string>& words) {
  const ladder::WordGraph graph(ladder::Lexicon::verbatim(words));
  std::vector<ladder::Ladder> ladders;
  for (const ladder::Ladder& found : ladder::solve(graph, begin, end)) ladders.push_back(found);
  return ladders;
}

}  // namespace gladder
