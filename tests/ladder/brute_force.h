#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "gladder/ladder/solve.h"

namespace gladder::ladder {

using Words = std::vector<std::string>;

/// Compares every word with every other. It shares no logic with the engine, and needs ASCII.
struct BruteForce {
  Words words;  // Sorted and distinct.
  Moves moves;

  [[nodiscard]] bool adjacent(const std::string& from, const std::string& to) const;
  [[nodiscard]] std::map<std::string, std::size_t> distances(const std::string& from) const;
  /// Every ladder of `steps` steps, in order.
  [[nodiscard]] std::vector<Ladder> ladders(const std::string& from, const std::string& to,
                                            std::size_t steps) const;
};

[[nodiscard]] std::string random_word(std::mt19937& random, std::string_view letters,
                                      std::size_t shortest, std::size_t longest);
/// Sorted and distinct, so there may be fewer than `count`.
[[nodiscard]] Words random_words(std::mt19937& random, std::size_t count, std::string_view letters,
                                 std::size_t shortest, std::size_t longest);

[[nodiscard]] std::vector<Ladder> all_of(const LadderSet& ladders);
[[nodiscard]] Words words_of(const Lexicon& lexicon);

}  // namespace gladder::ladder
