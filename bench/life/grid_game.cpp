// Times grid_game, or the textbook double loop, on a random board.
// Usage: grid_game_bench gladder|textbook SIDE K. Prints the seconds and then a digest of the
// board.

#include <fmt/format.h>

#include <chrono>
#include <random>
#include <string>
#include <vector>

#include "gladder/classic.h"

namespace {

using Board = std::vector<std::vector<int>>;

Board textbook(Board grid, std::int64_t k, const std::vector<std::string>& rules) {
  std::vector<int> next_state;
  next_state.reserve(rules.size());
  for (const std::string& rule : rules) next_state.push_back(rule == "alive" ? 1 : 0);
  const int rows = static_cast<int>(grid.size());
  const int columns = static_cast<int>(grid[0].size());
  Board next = grid;
  for (; k > 0; --k, grid.swap(next)) {
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < columns; ++x) {
        int neighbours = -grid[y][x];
        for (int v = y - 1; v <= y + 1; ++v) {
          for (int u = x - 1; u <= x + 1; ++u) {
            if (v >= 0 && v < rows && u >= 0 && u < columns) neighbours += grid[v][u];
          }
        }
        next[y][x] = next_state[neighbours];
      }
    }
  }
  return grid;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc != 4) return 2;
  const std::size_t side = std::stoul(argv[2]);
  const std::int64_t k = std::stoll(argv[3]);
  Board board(side, std::vector<int>(side));
  std::mt19937 random(1);
  for (auto& row : board) {
    for (int& cell : row) cell = static_cast<int>(random() & 1);
  }
  // This rule never settles, so no generation can be skipped.
  const std::vector<std::string> rules = {"dead",  "dead", "alive", "alive", "dead",
                                          "alive", "dead", "dead",  "dead"};

  const auto start = std::chrono::steady_clock::now();
  const Board result = std::string(argv[1]) == "textbook" ? textbook(board, k, rules)
                                                          : gladder::grid_game(board, k, rules);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;

  std::uint64_t digest = 0;
  for (const auto& row : result) {
    for (const int cell : row) digest = digest * 1'000'003 + cell;
  }
  fmt::print("{}\n{:x}\n", spent.count(), digest);
}
