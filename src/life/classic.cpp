#include "gladder/classic.h"

#include <fmt/format.h>

#include <algorithm>

#include "gladder/error.h"
#include "gladder/life/simulation.h"
#include "text_input.h"

namespace gladder {
namespace {

using Board = std::vector<std::vector<int>>;

void check_board(const Board& board) {
  for (std::size_t y = 0; y < board.size(); ++y) {
    const std::vector<int>& row = board[y];
    if (row.size() != board[0].size()) {
      throw InputError(
          fmt::format("row {} has {} cells, but row 1 has {}; all rows must be of one length",
                      y + 1, row.size(), board[0].size()));
    }
    int bits = 0;
    for (const int cell : row) bits |= cell;
    if ((bits & ~1) == 0) continue;
    const auto wrong = std::ranges::find_if(row, [](int cell) { return (cell & ~1) != 0; });
    throw InputError(fmt::format("row {}, column {}: a cell is {}; it must be 0 or 1", y + 1,
                                 wrong - row.begin() + 1, *wrong));
  }
}

life::Rule rule_from_words(const std::vector<std::string>& rules) {
  if (rules.size() != 9) {
    throw InputError(
        fmt::format("there are {} rules; give 9, one for each count of live neighbours from 0 to 8",
                    rules.size()));
  }
  std::string counts;
  for (std::size_t count = 0; count < rules.size(); ++count) {
    if (rules[count] == "alive") {
      counts += std::to_string(count);
    } else if (rules[count] != "dead") {
      throw InputError(
          fmt::format("the rule for {} live neighbours is '{}'; it must be 'alive' or 'dead'",
                      count, excerpt(rules[count])));
    }
  }
  return life::Rule::parse(fmt::format("B{0}/S{0}", counts));
}

}  // namespace

void game_of_life(Board& board) {
  check_board(board);
  // Bit 0 of a cell keeps its old state while bit 1 takes the new one.
  for (std::size_t y = 0; y < board.size(); ++y) {
    std::vector<int>& row = board[y];
    const int* const above = y > 0 ? board[y - 1].data() : nullptr;
    const int* const below = y + 1 < board.size() ? board[y + 1].data() : nullptr;
    const auto column = [&](std::size_t x) {
      if (x == row.size()) return 0;
      return (above != nullptr ? above[x] & 1 : 0) + row[x] + (below != nullptr ? below[x] : 0);
    };
    int west = 0;
    int middle = column(0);
    for (std::size_t x = 0; x < row.size(); ++x) {
      const int east = column(x + 1);
      const int neighbours = west + middle + east - row[x];
      row[x] |= (neighbours | row[x]) == 3 ? 2 : 0;
      west = middle;
      middle = east;
    }
  }
  for (std::vector<int>& row : board) {
    for (int& cell : row) cell >>= 1;
  }
}

Board grid_game(const Board& grid, std::int64_t k, const std::vector<std::string>& rules) {
  check_board(grid);
  if (k < 0) throw InputError(fmt::format("k is {}; the number of steps must be 0 or more", k));
  const life::Rule rule = rule_from_words(rules);
  if (k == 0 || grid.empty() || grid[0].empty()) return grid;

  const std::size_t width = grid[0].size();
  std::vector<life::State> cells(width * grid.size());
  auto next = cells.begin();
  for (const std::vector<int>& row : grid) next = std::ranges::copy(row, next).out;
  const life::Box box{0, 0, width - 1, grid.size() - 1};
  life::Simulation simulation(life::Pattern::from_window(cells, width), rule,
                              life::Topology::board(box, life::Edges::dead),
                              {.engine = life::Engine::dense});
  simulation.advance(k);

  cells = simulation.pattern().window(box);
  Board result;
  result.reserve(grid.size());
  for (const life::State* row = cells.data(); result.size() < grid.size(); row += width)
    result.emplace_back(row, row + width);
  return result;
}

}  // namespace gladder
