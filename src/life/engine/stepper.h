#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "gladder/big_int.h"
#include "gladder/life/pattern.h"

namespace gladder::life {

class BlockSums;

/// Asked many times a second, on the calling thread, whether to go on. It gets the generations run
/// so far in this call, roughly.
using KeepGoing = std::function<bool(double generations_run)>;

/// What every engine offers to `Simulation`. The rule and the grid are fixed when it is made.
///
/// An engine reserves its memory from the budget of its `Setup`. It runs only while it also has
/// room to hand out its cells, so `pattern` is never refused and no work is lost.
class Stepper {
 public:
  virtual ~Stepper() = default;

  /// Replaces the cells and the generation. The pattern is known to suit the rule and the grid.
  virtual void load(const Pattern& pattern) = 0;
  /// Runs `generations`, or fewer if `keep_going` says no. If it throws, it still holds a whole
  /// generation.
  virtual void advance(const BigInt& generations, const KeepGoing& keep_going) = 0;

  [[nodiscard]] virtual BigInt generation() const = 0;
  /// The cells now, with their generation.
  [[nodiscard]] virtual Pattern pattern() = 0;
  /// Nullopt unless that is quicker to count than to take from `pattern`.
  [[nodiscard]] virtual std::optional<std::uint64_t> population() { return std::nullopt; }
  /// Likewise for `Pattern::bounds`, which is itself nullopt if there are no cells.
  [[nodiscard]] virtual std::optional<std::optional<Box>> bounds() { return std::nullopt; }
  /// Counts the cells into blocks that are smaller than a leaf, under a rule of two states. Returns
  /// false, having added none, unless that is quicker than to sample `pattern`.
  [[nodiscard]] virtual bool add_cells_to(BlockSums& /*sums*/) { return false; }
};

}  // namespace gladder::life
