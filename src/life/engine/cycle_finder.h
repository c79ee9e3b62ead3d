#pragma once

#include <optional>
#include <random>
#include <unordered_map>

#include "gladder/life/pattern.h"

namespace gladder::life {

/// Notices that a board has entered a cycle, from snapshots at irregular intervals.
///
/// Any two snapshots that are a whole number of periods apart will do, so by the birthday effect a
/// period P takes about √P of them. Only hashes are kept. A match is then proved, by running that
/// far again and comparing the cells.
class CycleFinder {
 public:
  explicit CycleFinder(Point board_corner) : corner_(std::move(board_corner)) {}

  /// The generation at which the next snapshot is wanted, if the run is long enough to gain by it.
  [[nodiscard]] std::optional<BigInt> next_snapshot(const BigInt& now, const BigInt& goal);
  /// `cost` is how many generations could have been run in the time that the snapshot took.
  void observe(const Pattern& snapshot, double cost);

  /// A multiple of the period, once it is proved.
  [[nodiscard]] const std::optional<BigInt>& period() const { return period_; }

 private:
  /// Snapshots are a multiple of this apart: even, for rules that alternate, and divisible by the
  /// commonest periods.
  static constexpr std::int64_t kUnit = 240;

  Point corner_;
  std::minstd_rand random_;
  std::int64_t units_ = 1;
  std::optional<BigInt> due_;
  std::unordered_map<std::uint64_t, BigInt> generations_;
  std::optional<Pattern> suspect_;
  std::optional<BigInt> period_;
};

}  // namespace gladder::life
