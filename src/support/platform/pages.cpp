#include "platform/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <memory>
#include <new>
#include <utility>

namespace gladder {
namespace {

std::size_t in_whole_pages(std::size_t bytes) {
  return (bytes + page_size() - 1) / page_size() * page_size();
}

}  // namespace

void* map_pages(std::size_t bytes, std::size_t alignment) {
  const std::size_t slack = alignment > page_size() ? alignment : 0;
  void* const mapped = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  if (slack == 0) return mapped;
  // The highest place that fits: it touches the last mapping, so that the system merges the two.
  const std::size_t tail = reinterpret_cast<std::uintptr_t>(mapped) % alignment;
  char* const start = static_cast<char*>(mapped) + slack - tail;
  munmap(mapped, slack - tail);
  if (tail > 0) munmap(start + bytes, tail);
  return start;
}

void* map_huge_pages(std::size_t bytes) {
  void* const start = map_pages(in_whole_pages(bytes), kHugePage);
  prefer_huge_pages(start, bytes);
  return start;
}

void prefer_huge_pages(void* start, std::size_t bytes) {
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes, MADV_HUGEPAGE);
}

void unmap_pages(void* start, std::size_t bytes) { munmap(start, bytes); }

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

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
  bytes = in_whole_pages(bytes);
  if (bytes <= size_) {
    if (bytes < size_) munmap(as<char>() + bytes, size_ - bytes);
    if (bytes == 0) data_ = nullptr;
    size_ = bytes;
    return;
  }
  void* const larger = map_pages(bytes, bytes >= kHugePage ? kHugePage : page_size());
  if (data_ != nullptr &&
      mremap(data_, size_, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, larger) == MAP_FAILED) {
    munmap(larger, bytes);
    throw std::bad_alloc();
  }
  prefer_huge_pages(larger, bytes);
  data_ = larger;
  size_ = bytes;
}

}  // namespace gladder
