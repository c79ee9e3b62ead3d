#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#include "platform/pages.h"

namespace gladder {

/// Takes large blocks straight from the system, on huge pages. For work of a few passes over each
/// block, ordinary pages cost more to fault in than the work does.
template <class T>
struct LargeAllocator {
  using value_type = T;

  LargeAllocator() = default;
  template <class Other>
  LargeAllocator(const LargeAllocator<Other>&) {}

  [[nodiscard]] T* allocate(std::size_t count) {
    if (count * sizeof(T) < kHugePage) return std::allocator<T>().allocate(count);
    return static_cast<T*>(map_huge_pages(count * sizeof(T)));
  }
  void deallocate(T* block, std::size_t count) {
    if (count * sizeof(T) < kHugePage) return std::allocator<T>().deallocate(block, count);
    unmap_pages(block, count * sizeof(T));
  }
  void construct(T* place) { ::new (place) T; }

  friend bool operator==(LargeAllocator, LargeAllocator) { return true; }
};

/// Unlike a plain vector, it leaves new elements unset unless it is given a value for them.
template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

}  // namespace gladder
