#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gladder/life/render.h"
#include "pattern/node.h"
#include "pattern/position.h"

namespace gladder::life {

/// A sum for each block of a viewport, on the way to what `sample` gives. Places count from the
/// viewport's corner.
class BlockSums {
 public:
  /// Throws as `sample` does.
  explicit BlockSums(const Viewport& viewport);

  /// Row by row. A block that is smaller than a leaf sums its cells, and a larger one 255ths.
  [[nodiscard]] std::uint16_t& operator[](std::size_t block) { return sums_[block]; }
  [[nodiscard]] std::size_t size() const { return sums_.size(); }
  /// The sums in 255ths, rounded up. That of a single cell stays as it is.
  [[nodiscard]] std::vector<std::uint8_t> shades() const;

  // The rest is for blocks that are smaller than a leaf.

  /// Nullopt if that is too far for 64 bits.
  [[nodiscard]] std::optional<Position> place_of(const Point& cell) const;
  /// Whether any cell of a leaf with this top-left cell would be in view.
  [[nodiscard]] bool sees_leaf_at(Position corner) const {
    return corner.x > -kLeafSide && corner.y > -kLeafSide && corner.x < width_ &&
           corner.y < height_;
  }
  /// Counts 32×32 cells, of which any may be out of view.
  void add(Position corner, const Plane& live);

 private:
  template <int kShrink>
  void add_shrunk(Position corner, const Plane& live);

  Viewport view_;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  std::vector<std::uint16_t> sums_;
};

}  // namespace gladder::life
