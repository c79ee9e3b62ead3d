#include "platform/memory.h"
#include "platform/pages.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <fstream>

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

}  // namespace
}  // namespace gladder
