#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "pattern/node.h"
#include "platform/pages.h"

namespace gladder::life {

/// A growing list of planes that never copies more than a few, and can be freed from the front.
class PlaneList {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  /// What it holds in memory.
  [[nodiscard]] std::size_t bytes() const { return (size_ - freed_) * sizeof(Plane); }

  Plane& operator[](std::size_t index) {
    if (index < kPlanesInBlock) return first_block_[index];
    return later_blocks_[index / kPlanesInBlock - 1].as<Plane>()[index % kPlanesInBlock];
  }

  /// Adds empty planes.
  void grow_to(std::size_t size) {
    first_block_.resize(std::min(size, kPlanesInBlock));
    while ((later_blocks_.size() + 1) * kPlanesInBlock < size) {
      later_blocks_.emplace_back(kPlanesInBlock * sizeof(Plane));
    }
    size_ = size;
  }

  /// For reading the list once, in order. Past its end the planes are empty.
  [[nodiscard]] Plane take(std::size_t index) {
    if (index >= size_) return {};
    const Plane plane = (*this)[index];
    if (index > kPlanesInBlock && (index + 1) % kPlanesInBlock == 0) {
      later_blocks_[index / kPlanesInBlock - 1] = {};
      freed_ += kPlanesInBlock;
    }
    return plane;
  }

 private:
  static constexpr std::size_t kPlanesInBlock = 2048;

  std::vector<Plane> first_block_;
  std::vector<Pages> later_blocks_;
  std::size_t size_ = 0;
  std::size_t freed_ = 0;
};

}  // namespace gladder::life
