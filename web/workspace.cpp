#include "workspace.h"

#include <unistd.h>

#include <fstream>

namespace gladder::web {

void Workspace::require_free_memory(std::size_t bytes) const {
  std::size_t all_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  if (resident_pages * sysconf(_SC_PAGESIZE) + bytes <= options.memory) return;
  throw LimitError(
      fmt::format("the viewer has used up its {} MiB of memory; close a tab, or start it with more "
                  "--memory",
                  options.memory >> 20));
}

}  // namespace gladder::web
