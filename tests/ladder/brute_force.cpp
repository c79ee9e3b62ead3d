#include "brute_force.h"

#include <algorithm>
#include <set>

namespace gladder::ladder {

bool BruteForce::adjacent(const std::string& from, const std::string& to) const {
  if (from == to) return false;
  for (std::size_t at = 0; at < std::max(from.size(), to.size()); ++at) {
    const auto less_one = [&](std::string word) { return word.erase(at, 1); };
    if (moves.change && from.size() == to.size() && less_one(from) == less_one(to)) return true;
    if (moves.insert && to.size() > from.size() && less_one(to) == from) return true;
    if (moves.remove && from.size() > to.size() && less_one(from) == to) return true;
  }
  return moves.anagram && std::ranges::is_permutation(from, to);
}

std::map<std::string, std::size_t> BruteForce::distances(const std::string& from) const {
  std::map<std::string, std::size_t> found = {{from, 0}};
  Words queue = {from};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const std::string& word : words) {
      if (found.contains(word) || !adjacent(queue[head], word)) continue;
      found[word] = found[queue[head]] + 1;
      queue.push_back(word);
    }
  }
  return found;
}

std::vector<Ladder> BruteForce::ladders(const std::string& from, const std::string& to,
                                        std::size_t steps) const {
  const BruteForce reverse{words, {moves.change, moves.remove, moves.insert, moves.anagram}};
  const auto to_goal = reverse.distances(to);
  std::vector<Ladder> paths = {{from}};
  while (steps-- > 0) {
    std::vector<Ladder> longer;
    for (const Ladder& path : paths) {
      for (const auto& [word, left] : to_goal) {
        if (left > steps || std::ranges::count(path, word) > 0) continue;
        if (adjacent(path.back(), word)) longer.emplace_back(path).push_back(word);
      }
    }
    paths = longer;
  }
  std::erase_if(paths, [&](const Ladder& path) { return path.back() != to; });
  return paths;
}

std::string random_word(std::mt19937& random, std::string_view letters, std::size_t shortest,
                        std::size_t longest) {
  std::string word(shortest + random() % (longest - shortest + 1), ' ');
  for (char& letter : word) letter = letters[random() % letters.size()];
  return word;
}

Words random_words(std::mt19937& random, std::size_t count, std::string_view letters,
                   std::size_t shortest, std::size_t longest) {
  std::set<std::string> words;
  while (count-- > 0) words.insert(random_word(random, letters, shortest, longest));
  return {words.begin(), words.end()};
}

std::vector<Ladder> all_of(const LadderSet& ladders) {
  std::vector<Ladder> listed;
  for (const Ladder& ladder : ladders) listed.push_back(ladder);
  return listed;
}

Words words_of(const Lexicon& lexicon) {
  Words words;
  while (words.size() < lexicon.size()) words.push_back(lexicon.word(words.size()));
  return words;
}

}  // namespace gladder::ladder
