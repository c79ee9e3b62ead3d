#pragma once

#include <string>
#include <unordered_set>
#include <vector>

namespace gladder::bench {

/// The usual good answer to "Word Ladder II": a hash set built once, every letter tried at every
/// position, and a search from both ends that always grows the smaller frontier.
class TextbookLadders {
 public:
  /// `alphabet` is the letters to try.
  TextbookLadders(const std::vector<std::string>& words, std::string alphabet)
      : words_(words.begin(), words.end()), alphabet_(std::move(alphabet)) {}

  /// All shortest ladders between two different words, in any order.
  [[nodiscard]] std::vector<std::vector<std::string>> find(const std::string& begin,
                                                           const std::string& end) const;

 private:
  std::unordered_set<std::string> words_;
  std::string alphabet_;
};

}  // namespace gladder::bench
