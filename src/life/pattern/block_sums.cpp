#include "pattern/block_sums.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gladder/error.h"
#include "pattern/bits.h"

namespace gladder::life {

BlockSums::BlockSums(const Viewport& viewport) : view_(viewport) {
  constexpr std::int64_t kMostBlocks = std::int64_t{1} << 28;
  if (viewport.columns < 0 || viewport.rows < 0 || viewport.shrink < 0) {
    throw InputError("a viewport's columns, rows and shrink cannot be negative");
  }
  if (std::int64_t{viewport.columns} * viewport.rows > kMostBlocks) {
    throw LimitError(fmt::format("a viewport can have 2^28 blocks, not {}x{}; shrink it further",
                                 viewport.columns, viewport.rows));
  }
  sums_.resize(static_cast<std::size_t>(viewport.columns) * viewport.rows);
  if (viewport.shrink >= kLeafLevel || sums_.empty()) return;
  width_ = std::int64_t{viewport.columns} << viewport.shrink;
  height_ = std::int64_t{viewport.rows} << viewport.shrink;
}

std::vector<std::uint8_t> BlockSums::shades() const {
  std::vector<std::uint8_t> shades(sums_.size());
  if (view_.shrink == 0 || view_.shrink >= kLeafLevel) {
    std::ranges::transform(sums_, shades.begin(), [](std::uint16_t sum) {
      return std::min<std::uint16_t>(sum, UINT8_MAX);
    });
    return shades;
  }
  // In 16 bits throughout, so that it is vectorised well.
  const auto unit = static_cast<std::uint16_t>(UINT8_MAX << (8 - (2 * view_.shrink)));
  std::ranges::transform(sums_, shades.begin(), [unit](std::uint16_t sum) {
    return static_cast<std::uint16_t>((sum * unit) + UINT8_MAX) >> 8;
  });
  return shades;
}

std::optional<Position> BlockSums::place_of(const Point& cell) const {
  constexpr std::size_t kMostBits = 60;
  const Point offset{cell.x - view_.corner.x, cell.y - view_.corner.y};
  if (std::max(offset.x.bit_width(), offset.y.bit_width()) > kMostBits) return std::nullopt;
  return Position{*offset.x.to_int64(), *offset.y.to_int64()};
}

/// Counts a whole row of blocks at once, each in a field of a word.
template <int kShrink>
void BlockSums::add_shrunk(Position corner, const Plane& live) {
  constexpr int kSide = 1 << kShrink;
  constexpr std::array<std::uint64_t, 5> kLowHalves = {0x5555555555555555, 0x3333333333333333,
                                                       0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                                       0x0000ffff0000ffff};
  // The cells may reach into one more block, each way, than they could fill.
  constexpr int kBlocks = (kLeafSide / kSide) + 1;
  std::array<std::uint64_t, kLeafSide + kSide> rows{};
  std::uint64_t* const first_row = &rows[corner.y & (kSide - 1)];
  for (int y = 0; y < kLeafSide; ++y) {
    std::uint64_t bits = std::uint64_t{live[y]} << (corner.x & (kSide - 1));
#pragma GCC unroll 4
    for (int step = 0; step < kShrink; ++step)
      bits = (bits & kLowHalves[step]) + ((bits >> (1 << step)) & kLowHalves[step]);
    first_row[y] = bits;
  }

  const Position block{corner.x >> kShrink, corner.y >> kShrink};
  const auto first = static_cast<int>(std::max<std::int64_t>(-block.x, 0));
  const auto end = static_cast<int>(std::min<std::int64_t>(view_.columns - block.x, kBlocks));
  for (int row = 0; row < kBlocks; ++row) {
    if (block.y + row < 0 || block.y + row >= view_.rows) continue;
    // The sum of several rows needs a field of twice the width, so even and odd blocks part ways.
    std::array<std::uint64_t, 2> counts{};
    for (int y = row * kSide; y < (row + 1) * kSide; ++y) {
      counts[0] += rows[y] & kLowHalves[kShrink];
      counts[1] += (rows[y] >> kSide) & kLowHalves[kShrink];
    }
    if ((counts[0] | counts[1]) == 0) continue;
    const std::int64_t start = ((block.y + row) * view_.columns) + block.x;
#pragma GCC unroll 33
    for (int column = 0; column < kBlocks; ++column) {
      if (column >= first && column < end)
        sums_[start + column] +=
            (counts[column % 2] >> (column / 2 * 2 * kSide)) & low_bits(2 * kSide);
    }
  }
}

void BlockSums::add(Position corner, const Plane& live) {
  constexpr std::array kAdders = {&BlockSums::add_shrunk<0>, &BlockSums::add_shrunk<1>,
                                  &BlockSums::add_shrunk<2>, &BlockSums::add_shrunk<3>,
                                  &BlockSums::add_shrunk<4>};
  if (sees_leaf_at(corner)) (this->*kAdders.at(view_.shrink))(corner, live);
}

}  // namespace gladder::life
