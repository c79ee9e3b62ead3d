#include "census/shape_finder.h"

#include <algorithm>

namespace gladder::life {
namespace {

/// The cells in the corner of an 8×8 square, or 0 if they do not fit.
std::uint64_t as_word(std::span<const PackedCell> cells) {
  PackedCell first = cells[0];
  PackedCell left = 0xffff;
  for (const PackedCell cell : cells) {
    first = std::min(first, cell);
    left = std::min(left, cell & 0xffff);
  }
  const PackedCell corner = (first & ~0xffffU) | left;
  std::uint64_t word = 0;
  PackedCell reach = 0;
  for (const PackedCell cell : cells) {
    const PackedCell offset = cell - corner;
    word |= std::uint64_t{1} << ((offset >> 13 | offset) & 63);
    reach |= offset;
  }
  return (reach & ~pack(7, 7)) == 0 ? word : 0;
}

}  // namespace

const Shape& ShapeFinder::identify(const SoupUniverse& universe, std::span<const PackedCell> cells,
                                   std::int64_t longest_period) {
  const auto is_in_state_1 = [&](PackedCell cell) { return universe.state_of(cell) == 1; };
  const std::uint64_t word =
      universe.has_two_states() || std::ranges::all_of(cells, is_in_state_1) ? as_word(cells) : 0;
  SmallShape& recent = recent_[mix(word, 0) % recent_.size()];
  if (word != 0 && recent.cells == word && recent.shape->is_known_up_to(longest_period))
    return *recent.shape;

  listed_.clear();
  universe.unpack(cells, listed_);
  sort_in_reading_order(listed_);
  const Shape& shape = cache_.identify(listed_, longest_period);
  recent = {word, &shape};
  return shape;
}

void ShapeFinder::trim() {
  if (cache_.trim()) recent_ = {};
}

}  // namespace gladder::life
