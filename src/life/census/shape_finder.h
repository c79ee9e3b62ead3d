#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "census/soup_universe.h"
#include "objects/object_cache.h"

namespace gladder::life {

/// Looks up the cells of a SoupUniverse in an ObjectCache.
class ShapeFinder {
 public:
  explicit ShapeFinder(ObjectCache& cache) : cache_(cache) {}

  /// As `ObjectCache::identify`, but the cells may be in any order.
  const Shape& identify(const SoupUniverse& universe, std::span<const PackedCell> cells,
                        std::int64_t longest_period);
  /// As `ObjectCache::trim`.
  void trim();

 private:
  /// Most shapes fit in 8×8 cells, which are the bits of one word.
  struct SmallShape {
    std::uint64_t cells = 0;
    const Shape* shape = nullptr;
  };

  ObjectCache& cache_;
  /// By hash.
  std::array<SmallShape, 1024> recent_;
  Cells listed_;
};

}  // namespace gladder::life
