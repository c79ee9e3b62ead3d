#pragma once

#include <cstddef>

namespace gladder {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

[[nodiscard]] std::size_t page_size();

/// Maps `bytes` of zeros at a multiple of `alignment`. Both are whole pages. Throws std::bad_alloc.
[[nodiscard]] void* map_pages(std::size_t bytes, std::size_t alignment);
/// The same for any number of bytes, on huge pages as far as they fill them.
[[nodiscard]] void* map_huge_pages(std::size_t bytes);
/// Asks for the same in memory that came from elsewhere, and has not been touched yet.
void prefer_huge_pages(void* start, std::size_t bytes);
void unmap_pages(void* start, std::size_t bytes);

/// Zeroed memory straight from the system, on huge pages where it is large. A page costs nothing
/// until it is touched, and all of it goes back at once.
class Pages {
 public:
  Pages() = default;
  /// Throws std::bad_alloc.
  explicit Pages(std::size_t bytes);
  Pages(Pages&& other) noexcept;
  Pages& operator=(Pages&& other) noexcept;
  ~Pages();

  /// A size of at least `bytes` for what keeps growing: whole huge pages, unless it is small.
  [[nodiscard]] static std::size_t roomy(std::size_t bytes);

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data_);
  }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// For memory that threads fill in order. If a huge page starts between these two offsets, has
  /// the system clear the next one now. Otherwise all of them would come to wait for that.
  void prepare_after(std::size_t start, std::size_t end) const {
    if (start / kHugePage != end / kHugePage) populate((end / kHugePage + 1) * kHugePage);
  }

  /// Keeps the content that still fits, without copying it. The address may change.
  void resize(std::size_t bytes);

 private:
  void populate(std::size_t start) const;

  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace gladder
