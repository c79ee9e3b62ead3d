#include "gladder/classic.h"

#include <gmock/gmock.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "gladder/error.h"
#include "life/engine/samples.h"

// This file is a program of its own, because it replaces operator new to count allocations.
namespace {
std::atomic<long> allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* const memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace gladder {
namespace {

using Board = std::vector<std::vector<int>>;
using testing::HasSubstr;
using testing::ThrowsMessage;

template <class Next>
Board plain_step(const Board& board, Next next) {
  Board result = board;
  for (int y = 0; y < std::ssize(board); ++y) {
    for (int x = 0; x < std::ssize(board[y]); ++x) {
      int neighbours = -board[y][x];
      for (int v = y - 1; v <= y + 1; ++v) {
        for (int u = x - 1; u <= x + 1; ++u) {
          if (v >= 0 && v < std::ssize(board) && u >= 0 && u < std::ssize(board[y]))
            neighbours += board[v][u];
        }
      }
      result[y][x] = next(board[y][x] == 1, neighbours) ? 1 : 0;
    }
  }
  return result;
}

Board random_board(life::Samples& samples, int most) {
  Board board(samples.between(1, most), std::vector<int>(samples.between(1, most)));
  for (auto& row : board) {
    for (int& cell : row) cell = samples.between(0, 1);
  }
  return board;
}

std::vector<std::string> alive_at(std::initializer_list<int> counts) {
  std::vector<std::string> rules(9, "dead");
  for (const int count : counts) rules[count] = "alive";
  return rules;
}

TEST(GameOfLifeTest, StepsTheExampleWithoutAllocating) {
  const long at_start = allocations;
  Board board = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}};
  const long before = allocations;
  game_of_life(board);
  EXPECT_EQ(allocations, before);
  EXPECT_GT(before, at_start) << "the counter must be working";
  EXPECT_EQ(board, (Board{{0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {0, 1, 0}}));
}

TEST(GameOfLifeTest, MatchesAPlainLoop) {
  life::Samples samples(1);
  for (int i = 0; i < 200; ++i) {
    Board board = random_board(samples, 20);
    const Board expected =
        plain_step(board, [](bool alive, int n) { return n == 3 || (alive && n == 2); });
    game_of_life(board);
    ASSERT_EQ(board, expected);
  }
}

TEST(GridGameTest, MatchesAPlainLoop) {
  life::Samples samples(2);
  for (int i = 0; i < 60; ++i) {
    const Board start = random_board(samples, 70);
    std::vector<std::string> rules(9);
    for (std::string& rule : rules) rule = samples.one_in(2) ? "alive" : "dead";
    const int k = samples.between(0, 20);
    Board expected = start;
    for (int step = 0; step < k; ++step)
      expected = plain_step(expected, [&](bool, int n) { return rules[n] == "alive"; });
    ASSERT_EQ(grid_game(start, k, rules), expected) << "case " << i;
  }
}

TEST(GridGameTest, TakesTheLargestK) {
  EXPECT_EQ(grid_game({{0, 0}}, INT64_MAX, alive_at({0})), (Board{{1, 1}}));
}

TEST(ClassicTest, AnEmptyBoardIsNoError) {
  for (const Board& empty : {Board{}, Board{{}, {}}}) {
    Board board = empty;
    game_of_life(board);
    EXPECT_EQ(board, empty);
    EXPECT_EQ(grid_game(empty, 5, alive_at({0})), empty);
  }
}

TEST(ClassicTest, BadInputIsNamedAndLeftAlone) {
  const auto refusal = [](const char* cause) {
    return ThrowsMessage<InputError>(HasSubstr(cause));
  };
  const std::pair<Board, const char*> bad_boards[] = {{{{1, 1}, {1, 1}, {1}}, "row 3 has 1 cells"},
                                                      {{{1, 1, 1}, {0, 0, 2}}, "row 2, column 3"},
                                                      {{{-1}}, "a cell is -1"}};
  for (const auto& [bad, cause] : bad_boards) {
    Board board = bad;
    EXPECT_THAT([&] { game_of_life(board); }, refusal(cause));
    EXPECT_THAT([&] { (void)grid_game(board, 1, alive_at({3})); }, refusal(cause));
    EXPECT_EQ(board, bad);
  }
  EXPECT_THAT([] { (void)grid_game({{1}}, -1, alive_at({3})); }, refusal("k is -1"));
  EXPECT_THAT([] { (void)grid_game({{1}}, 1, {8, "dead"}); }, refusal("8 rules"));
  EXPECT_THAT([] { (void)grid_game({{1}}, 1, {9, "live"}); }, refusal("'live'"));
}

}  // namespace
}  // namespace gladder
