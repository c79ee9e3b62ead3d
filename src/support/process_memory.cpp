#include "process_memory.h"

#include <fmt/format.h>
#include <link.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>
#include <new>
#include <span>
#include <sstream>
#include <utility>
#include <vector>

namespace gladder {
namespace {

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

/// The tightest limit on the way from this process's control group to the root, in either version.
std::size_t container_limit() {
  std::size_t limit = std::numeric_limits<std::size_t>::max();
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const std::string mount = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    const char* const file = unified ? "/memory.max" : "/memory.limit_in_bytes";
    for (std::filesystem::path group = line.substr(line.rfind(':') + 1);;
         group = group.parent_path()) {
      std::size_t bytes = 0;
      if (std::ifstream(mount + group.string() + file) >> bytes) limit = std::min(limit, bytes);
      if (!group.has_relative_path()) break;
    }
  }
  return limit;
}

/// Maps `bytes` at an address where huge pages can start.
void* map_aligned(std::size_t bytes) {
  const std::size_t slack = bytes >= kHugePage ? kHugePage : 0;
  void* const mapped = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  if (slack == 0) return mapped;
  const std::size_t lead = (0 - reinterpret_cast<std::uintptr_t>(mapped)) % kHugePage;
  char* const start = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(start + bytes, slack - lead);
  return start;
}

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
    return std::min(bytes, container_limit());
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

std::size_t Pages::roomy(std::size_t bytes) {
  constexpr std::size_t kSmall = kHugePage / 8;
  return bytes <= kSmall ? kSmall : (bytes / kHugePage + 1) * kHugePage;
}

Pages::Pages(std::size_t bytes) { resize(bytes); }

Pages::Pages(Pages&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

Pages::~Pages() {
  if (data_ != nullptr) munmap(data_, size_);
}

void Pages::populate([[maybe_unused]] std::size_t start) const {
#ifdef MADV_POPULATE_WRITE
  if (start + kHugePage <= size_) madvise(as<char>() + start, kHugePage, MADV_POPULATE_WRITE);
#endif
}

void Pages::resize(std::size_t bytes) {
  bytes = (bytes + page_size() - 1) / page_size() * page_size();
  if (bytes <= size_) {
    if (bytes < size_) munmap(as<char>() + bytes, size_ - bytes);
    if (bytes == 0) data_ = nullptr;
    size_ = bytes;
    return;
  }
  void* const larger = map_aligned(bytes);
  if (data_ != nullptr &&
      mremap(data_, size_, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, larger) == MAP_FAILED) {
    munmap(larger, bytes);
    throw std::bad_alloc();
  }
  if (bytes >= kHugePage) madvise(larger, bytes, MADV_HUGEPAGE);
  data_ = larger;
  size_ = bytes;
}

}  // namespace gladder
