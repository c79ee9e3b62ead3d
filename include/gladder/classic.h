#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace gladder {

/// Advances a board of 0 and 1 by one generation of B3/S23, with dead cells beyond its edge.
///
/// Works in place and allocates nothing. Throws InputError, leaving the board untouched, if the
/// rows differ in length or a cell is neither 0 nor 1.
void game_of_life(std::vector<std::vector<int>>& board);

/// Returns `grid` after `k` steps in which each cell becomes `rules[its live neighbours]`.
///
/// `rules` is nine words, each "alive" or "dead". Cells beyond the edge stay dead, even if
/// `rules[0]` is "alive". Throws InputError for a bad grid, a negative `k` or bad rules.
[[nodiscard]] std::vector<std::vector<int>> grid_game(const std::vector<std::vector<int>>& grid,
                                                      std::int64_t k,
                                                      const std::vector<std::string>& rules);

/// The arguments of `grid_game`.
struct GridGame {
  std::vector<std::vector<int>> grid;
  std::int64_t k = 0;
  std::vector<std::string> rules;
};

/// Reads a Grid Game as a judge gives it, from a file or from stdin for "-".
/// Throws FileError, or InputError with the line.
[[nodiscard]] GridGame load_grid_game(const std::filesystem::path& path);

/// Returns every shortest ladder from `begin` to `end`, in code-point order.
///
/// A step changes one letter, and each word after the first is in `words`, which are taken exactly
/// as given. The result is empty if there is no ladder or `end` is not listed.
[[nodiscard]] std::vector<std::vector<std::string>> find_ladders(
    const std::string& begin, const std::string& end, const std::vector<std::string>& words);

}  // namespace gladder
