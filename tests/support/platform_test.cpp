#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <fstream>
#include <map>

#include "platform/control_group.h"
#include "platform/memory.h"

namespace gladder {
namespace {

bool is_mapped_in(const void* address) {
  std::ifstream pages("/proc/self/pagemap", std::ios::binary);
  pages.seekg(static_cast<std::streamoff>(reinterpret_cast<std::uintptr_t>(address) /
                                          sysconf(_SC_PAGESIZE) * 8));
  std::uint64_t entry = 0;
  pages.read(reinterpret_cast<char*>(&entry), sizeof entry);
  return entry >> 63 != 0;
}

// Another thread could reuse such a range at any moment, for memory that must not be dropped.
TEST(ProcessMemoryTest, ReleasingCodeLeavesTheHostsOwnMappingsAlone) {
  const int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  void* const mapped = mmap(nullptr, 1, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
  ASSERT_NE(mapped, MAP_FAILED);
  const bool before = is_mapped_in(mapped);
  release_code_pages();
  const bool after = is_mapped_in(mapped);
  munmap(mapped, 1);
  close(file);
  if (!before) GTEST_SKIP() << "this system does not say which pages are mapped in";
  EXPECT_TRUE(after);
}

/// The limits on cores and memory in a container that has these files.
auto limits_with(const std::map<std::string, std::string>& files) {
  const auto root =
      std::filesystem::temp_directory_path() / ("gladder-" + std::to_string(getpid()));
  for (const auto& [name, text] : files) {
    create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const auto limits = std::pair(ControlGroups(root).core_limit().value_or(0),
                                ControlGroups(root).memory_limit().value_or(0));
  remove_all(root);
  return limits;
}

TEST(ControlGroupsTest, TheTightestLimitOnTheWayToTheRootCounts) {
  using Limits = std::pair<int, std::size_t>;
  EXPECT_EQ(limits_with({{"proc/self/cgroup", "0::/a/b\n"},
                         {"sys/fs/cgroup/cpu.max", "800000 100000\n"},
                         {"sys/fs/cgroup/a/cpu.max", "150000 100000\n"},
                         {"sys/fs/cgroup/a/b/cpu.max", "max 100000\n"},
                         {"sys/fs/cgroup/a/b/memory.max", "4096\n"}}),
            Limits(2, 4096));
  // In version 1 a container sees its own group at the root.
  EXPECT_EQ(limits_with({{"proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/1\n"},
                         {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n"},
                         {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}),
            Limits(1, 0));
  EXPECT_EQ(limits_with({{"proc/self/cgroup", "1:cpu:/\n0::/\n"},
                         {"sys/fs/cgroup/memory.max", "max\n"},
                         {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                         {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}),
            Limits(0, 0));
}

}  // namespace
}  // namespace gladder
