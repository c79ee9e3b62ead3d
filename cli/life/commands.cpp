#include "command.h"

namespace gladder::cli {

void add_life_commands(std::vector<Command>& /*commands*/) {}

}  // namespace gladder::cli
