#include "command.h"

namespace gladder::cli {

void add_ladder_commands(std::vector<Command>& /*commands*/) {}

}  // namespace gladder::cli
