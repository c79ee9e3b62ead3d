#include "ladder/commands.h"

namespace gladder::cli {

void add_ladder_commands(std::vector<Command>& commands) {
  commands = {ladder_solve_command(),      ladder_batch_command(), ladder_stats_command(),
              ladder_neighbours_command(), ladder_check_command(), ladder_hint_command(),
              ladder_puzzle_command(),     ladder_play_command(),  ladder_cluster_command(),
              ladder_correct_command()};
}

}  // namespace gladder::cli
