// The three classic functions.

#include <gladder/classic.h>

#include <iostream>
#include <utility>
#include <vector>

template <typename Rows>
void print(const Rows& rows) {
  for (const auto& row : rows) {
    const char* gap = "";
    for (const auto& item : row) std::cout << std::exchange(gap, " ") << item;
    std::cout << '\n';
  }
}

int main() {
  std::vector<std::vector<int>> board = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}};
  gladder::game_of_life(board);
  print(board);

  std::vector<std::string> rules(9, "dead");
  rules[1] = "alive";
  print(gladder::grid_game({{0, 1, 0, 0}, {0, 0, 0, 0}}, 1, rules));

  print(gladder::find_ladders("hit", "cog", {"hot", "dot", "dog", "lot", "log", "cog"}));
}
