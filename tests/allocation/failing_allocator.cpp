#include "failing_allocator.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<long> allocations_left = -1;

bool must_fail() { return allocations_left >= 0 && allocations_left.fetch_sub(1) == 0; }

void* allocate(std::size_t bytes, std::align_val_t alignment = std::align_val_t{16}) noexcept {
  void* memory = nullptr;
  if (must_fail() || posix_memalign(&memory, static_cast<std::size_t>(alignment), bytes) != 0)
    return nullptr;
  return memory;
}

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

void gladder::fail_allocation_after(long count) { allocations_left = count; }
bool gladder::stop_failing_allocations() { return allocations_left.exchange(-1) < 0; }

// A sanitizer has its own of each form, so none can be left to fall back on another.
void* operator new(std::size_t bytes) { return or_throw(allocate(bytes)); }
void* operator new[](std::size_t bytes) { return or_throw(allocate(bytes)); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return allocate(bytes); }
void* operator new(std::size_t bytes, std::align_val_t to) { return or_throw(allocate(bytes, to)); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap asks for these names.
extern "C" {
decltype(mmap) __real_mmap;
decltype(mremap) __real_mremap;

void* __wrap_mmap(void* at, std::size_t bytes, int access, int flags, int file, off_t offset) {
  return must_fail() ? MAP_FAILED : __real_mmap(at, bytes, access, flags, file, offset);
}
void* __wrap_mremap(void* at, std::size_t bytes, std::size_t new_bytes, int flags, void* to) {
  return must_fail() ? MAP_FAILED : __real_mremap(at, bytes, new_bytes, flags, to);
}
}
// NOLINTEND(bugprone-reserved-identifier)
