#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <ostream>

#include "gladder/classic.h"
#include "life/commands.h"
#include "output.h"

namespace gladder::cli {
namespace {

Exit play_grid_game(const Arguments&) {
  const GridGame game = load_grid_game("-");

  const char* const path = std::getenv("OUTPUT_PATH");
  Output output(path != nullptr && *path != '\0' ? path : "-");
  std::string line;
  for (const std::vector<int>& row : grid_game(game.grid, game.k, game.rules)) {
    line.assign(std::max<std::size_t>(2 * row.size(), 1), ' ');
    for (std::size_t x = 0; x < row.size(); ++x) line[2 * x] = static_cast<char>('0' + row[x]);
    line.back() = '\n';
    output.stream() << line;
  }
  output.commit();
  return Exit::kAnswer;
}

}  // namespace

Command life_grid_game_command() {
  return {"grid-game",
          "Solve the Grid Game on stdin; the result goes to $OUTPUT_PATH, or else to stdout",
          {},
          {"printf '%s\\n' 2 2 '0 1' '1 0' 1 9 dead alive dead dead dead dead dead dead dead | "
           "gladder life grid-game"},
          play_grid_game};
}

}  // namespace gladder::cli
