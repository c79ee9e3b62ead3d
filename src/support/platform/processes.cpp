#include "platform/processes.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <thread>

#include "platform/control_group.h"

namespace gladder {

int available_cores() {
  static const std::optional<int> quota = ControlGroups().core_limit();
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  return std::min(cores, quota.value_or(cores));
}

int process_id() {
  static pid_t id = (pthread_atfork(nullptr, nullptr, [] { id = getpid(); }), getpid());
  return id;
}

}  // namespace gladder
