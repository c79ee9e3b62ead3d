#include "platform/control_group.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

namespace gladder {

std::vector<std::filesystem::path> ControlGroups::folders(std::string_view controller) const {
  std::vector<std::filesystem::path> found;
  std::ifstream groups(root_ / "proc/self/cgroup");
  // A line is "4:cpu,cpuacct:/group" in version 1, and "0::/group" in version 2.
  for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                               std::getline(groups, controllers, ':') &&
                                               std::getline(groups, group);) {
    const bool has_controller =
        (',' + controllers + ',').find(',' + std::string(controller) + ',') != std::string::npos;
    if (!controllers.empty() && !has_controller) continue;
    found.push_back(root_ / "sys/fs/cgroup" / (has_controller ? controller : ""));
    for (const auto& part : std::filesystem::path(group).relative_path()) {
      found.push_back(found.back() / part);
    }
  }
  return found;
}

// Where there is no limit, a file is missing or holds "max" or -1.

std::optional<std::size_t> ControlGroups::memory_limit() const {
  std::optional<std::size_t> limit;
  for (const std::filesystem::path& folder : folders("memory")) {
    std::size_t bytes = 0;
    if (std::ifstream(folder / "memory.max") >> bytes ||
        std::ifstream(folder / "memory.limit_in_bytes") >> bytes) {
      limit = std::min(limit.value_or(bytes), bytes);
    }
  }
  return limit;
}

std::optional<int> ControlGroups::core_limit() const {
  std::optional<int> limit;
  for (const std::filesystem::path& folder : folders("cpu")) {
    double quota = 0;
    double period = 0;
    const bool is_read = std::ifstream(folder / "cpu.max") >> quota >> period ||
                         (std::ifstream(folder / "cpu.cfs_quota_us") >> quota && quota > 0 &&
                          std::ifstream(folder / "cpu.cfs_period_us") >> period);
    if (!is_read || quota <= 0 || period <= 0) continue;
    const auto cores = static_cast<int>(std::min(std::ceil(quota / period), 1e6));
    limit = std::min(limit.value_or(cores), cores);
  }
  return limit;
}

}  // namespace gladder
