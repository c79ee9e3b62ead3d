#pragma once

#include "command.h"

namespace gladder::cli {

[[nodiscard]] Command ladder_solve_command();
[[nodiscard]] Command ladder_batch_command();
[[nodiscard]] Command ladder_stats_command();
[[nodiscard]] Command ladder_neighbours_command();
[[nodiscard]] Command ladder_check_command();
[[nodiscard]] Command ladder_hint_command();
[[nodiscard]] Command ladder_puzzle_command();
[[nodiscard]] Command ladder_play_command();
[[nodiscard]] Command ladder_cluster_command();
[[nodiscard]] Command ladder_correct_command();

}  // namespace gladder::cli
