#include "engine/cycle_finder.h"

#include <algorithm>
#include <utility>

#include "mix.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

/// Like Pattern::hash, but taken from a corner that keeps the leaves of an engine's board as they
/// are, so that it needs no second copy of them.
std::uint64_t board_hash(const Pattern& pattern, const Point& board_corner) {
  const std::optional<Box> box = pattern.bounds();
  if (!box) return 0;
  const Point corner{box->left - (box->left - board_corner.x) % kLeafSide,
                     box->top - (box->top - board_corner.y) % kLeafSide};
  const int level = level_for(std::max(box->right - corner.x, box->bottom - corner.y) + 1);
  return mix(
      Tree::of(pattern).square(corner, level)->hash() + (pattern.generation().bit(0) ? 1 : 0),
      mix(corner.x.hash(), corner.y.hash()));
}

}  // namespace

std::optional<BigInt> CycleFinder::next_snapshot(const BigInt& now, const BigInt& goal) {
  constexpr int kSnapshotsToGain = 64;
  if (period_) return std::nullopt;
  if (!due_ || *due_ <= now) {
    due_.reset();
    suspect_.reset();
    if (goal - now < BigInt(kUnit * units_) * kSnapshotsToGain) return std::nullopt;
    due_ = now + kUnit * std::uniform_int_distribution<std::int64_t>(units_, 2 * units_)(random_);
  }
  return *due_ <= goal ? due_ : std::nullopt;
}

void CycleFinder::observe(const Pattern& snapshot, double cost) {
  constexpr double kRunPerSnapshot = 12;
  constexpr std::size_t kMostHashes = 1 << 15;
  const BigInt& now = snapshot.generation();
  if (suspect_ && *suspect_ == snapshot) period_ = now - suspect_->generation();
  suspect_.reset();
  if (period_) return;

  // The interval grows by degrees, so that a board that is already in a cycle is caught early.
  const double affordable = std::clamp(kRunPerSnapshot * cost / kUnit, 1.0, 1e15);
  units_ = std::min(2 * units_, static_cast<std::int64_t>(affordable));
  if (generations_.size() == kMostHashes) generations_.clear();
  const auto [earlier, is_new] = generations_.try_emplace(board_hash(snapshot, corner_), now);
  if (is_new) return;
  suspect_ = snapshot;
  due_ = now + (now - std::exchange(earlier->second, now));
}

}  // namespace gladder::life
