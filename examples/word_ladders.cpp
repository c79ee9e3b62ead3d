// Counts the shortest ladders for a few of Lewis Carroll's puzzles, and shows the best of each.

#include <gladder/ladder/solve.h>

#include <iostream>

int main() {
  namespace ladder = gladder::ladder;
  const ladder::WordGraph english(ladder::Lexicon::english());
  for (const auto& [from, to] : {ladder::WordPair{"head", "tail"}, {"black", "white"}}) {
    const ladder::LadderSet ladders = solve(english, from, to);
    std::cout << ladders.count() << " ladders, such as";
    for (const std::string& word : ladders.best()) std::cout << ' ' << word;
    std::cout << '\n';
  }
}
