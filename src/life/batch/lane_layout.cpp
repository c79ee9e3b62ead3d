#include "batch/lane_layout.h"

#include <algorithm>

#include "pattern/position.h"

namespace gladder::life {
namespace {

/// For one copy of the cells. Boards that need more are better off on the dense engine.
constexpr double kMostBandBytes = 8 << 20;
/// Two copies of this size stay in the second-level cache.
constexpr std::int64_t kCachedBandBytes = 256 << 10;
constexpr double kSlowerBeyondCache = 1.5;

}  // namespace

std::int64_t LaneLayout::first_row(int band) const {
  return std::min(band * rows(), height - rows());
}

double LaneLayout::cost(std::int64_t count) const {
  const double slowness = padded_cells() * cell_bytes() > kCachedBandBytes ? kSlowerBeyondCache : 1;
  return static_cast<double>(ceil_div(count, capacity())) * static_cast<double>(padded_cells()) *
         slowness;
}

std::optional<LaneLayout> LaneLayout::planned_for(std::int64_t count) const {
  std::optional<LaneLayout> best;
  LaneLayout layout = *this;
  for (layout.bands = 1; layout.bands <= std::min<std::int64_t>(lanes, height); ++layout.bands) {
    if (static_cast<double>(layout.padded_cells()) * cell_bytes() > kMostBandBytes) continue;
    if (!best || layout.cost(count) < best->cost(count)) best = layout;
  }
  return best;
}

}  // namespace gladder::life
