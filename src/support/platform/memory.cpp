#include "platform/memory.h"

#include <fmt/format.h>
#include <link.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <span>
#include <sstream>
#include <utility>
#include <vector>

#include "platform/control_group.h"
#include "platform/pages.h"

namespace gladder {
namespace {

using AddressRanges = std::vector<std::pair<std::uintptr_t, std::uintptr_t>>;

/// The mappings in which no page was written to, by the loader or by a debugger.
AddressRanges unchanged_mappings() {
  // A mapping is a line with its range, and then a line for each figure.
  std::ifstream mappings("/proc/self/smaps");
  AddressRanges ranges;
  AddressRanges::value_type range;
  bool is_unchanged = false;
  for (std::string line; std::getline(mappings, line);) {
    std::istringstream fields(line);
    if (line.find('-') < line.find(' ')) {
      (fields >> std::hex >> range.first).ignore() >> range.second;
      is_unchanged = true;
    } else if (line.starts_with("Anonymous:") || line.starts_with("Swap:")) {
      is_unchanged = is_unchanged && line.ends_with(" 0 kB");
      if (is_unchanged && line.starts_with("Swap:")) ranges.push_back(range);
    }
  }
  return ranges;
}

}  // namespace

std::size_t usable_memory() {
  static const std::size_t usable = [] {
    std::size_t bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
      rlimit limit{};
      if (getrlimit(resource, &limit) == 0) bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
    }
    return std::min(bytes, ControlGroups().memory_limit().value_or(bytes));
  }();
  return usable;
}

std::size_t resident_memory() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * page_size();
}

void release_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void return_large_blocks_promptly() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

void release_code_pages() {
  AddressRanges ranges = unchanged_mappings();
  // Another thread may have put other memory in their place since. So only those are dropped that
  // the loader lists as read-only segments, and it unloads nothing while it does that.
  const auto release = [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
      const std::uintptr_t first = object->dlpi_addr + segment.p_vaddr;
      const std::uintptr_t start = first - first % page_size();
      const std::uintptr_t end = first + segment.p_memsz;
      for (const auto& range : *static_cast<AddressRanges*>(data)) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
        auto* const pages = reinterpret_cast<void*>(start);
        if (range.first <= start && end <= range.second) madvise(pages, end - start, MADV_DONTNEED);
      }
    }
    return 0;
  };
  dl_iterate_phdr(release, &ranges);
}

std::string describe_bytes(double bytes) {
  for (const char* unit : {"bytes", "KiB", "MiB", "GiB"}) {
    if (bytes < 1024) return fmt::format("{:.4g} {}", bytes, unit);
    bytes /= 1024;
  }
  return fmt::format("{:.4g} TiB", bytes);
}

}  // namespace gladder
