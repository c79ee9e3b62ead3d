#include "textbook.h"

#include <unordered_map>

namespace gladder::bench {
namespace {

using Words = std::vector<std::string>;
using Children = std::unordered_map<std::string, Words>;

/// Forgets each dead end once it is found, or listing would take longer than the search.
void collect_paths(Children& children, const std::string& end, Words& path,
                   std::vector<Words>& ladders) {
  if (path.back() == end) return ladders.push_back(path);
  const auto found = children.find(path.back());
  if (found == children.end()) return;
  const std::size_t known = ladders.size();
  for (const std::string& child : found->second) {
    path.push_back(child);
    collect_paths(children, end, path, ladders);
    path.pop_back();
  }
  if (ladders.size() == known) children.erase(found);
}

}  // namespace

std::vector<Words> TextbookLadders::find(const std::string& begin, const std::string& end) const {
  if (!words_.contains(end)) return {};
  std::unordered_set<std::string> near = {begin};
  std::unordered_set<std::string> far = {end};
  std::unordered_set<std::string> seen = {begin, end};
  Children children;
  bool reversed = false;
  bool met = false;
  while (!met && !near.empty()) {
    if (near.size() > far.size()) {
      near.swap(far);
      reversed = !reversed;
    }
    std::unordered_set<std::string> next;
    for (const std::string& word : near) {
      std::string probe = word;
      for (std::size_t at = 0; at < word.size(); probe[at] = word[at], ++at) {
        for (const char letter : alphabet_) {
          probe[at] = letter;
          if (letter == word[at] || !words_.contains(probe)) continue;
          const bool meets = far.contains(probe);
          if (!meets && seen.contains(probe)) continue;
          met |= meets;
          next.insert(probe);
          reversed ? children[probe].push_back(word) : children[word].push_back(probe);
        }
      }
    }
    seen.insert(next.begin(), next.end());
    near = std::move(next);
  }
  std::vector<Words> ladders;
  Words path = {begin};
  if (met) collect_paths(children, end, path, ladders);
  return ladders;
}

}  // namespace gladder::bench
