#pragma once

// The three forms in which engines receive a rule. Every rule family parses to one of them.

#include <bitset>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "gladder/life/rule.h"

namespace gladder::life {

/// Any function of the live cells in a 3×3 square, with Generations decay if `states` exceeds 2:
/// only state 1 counts as live, only state 0 can be born, a 1 that fails to survive becomes 2, and
/// higher states count up until they wrap to 0.
struct SquareTransition {
  static constexpr unsigned kCentre = 1U << 4;

  /// Indexed by NW N NE W C E SW S SE, with NW as the highest bit. The table is literal: engines
  /// apply Golly's B0 convention themselves.
  std::bitset<512> lives;
  int states = 2;
};

/// Larger than Life and HROT: a function of the number of live cells within a range, with the same
/// decay as above.
struct RangeTransition {
  enum class Shape { square, diamond, circle };
  /// Counts from `low` to `high`, inclusive.
  struct Interval {
    int low = 0;
    int high = 0;
  };

  /// How many cells are in range, the cell itself aside.
  [[nodiscard]] int neighbours() const;

  int range = 1;
  Shape shape = Shape::square;
  /// The count never includes the cell itself: `M1` rules are converted.
  std::vector<Interval> birth;
  std::vector<Interval> survival;
  int states = 2;
};

/// Tables, trees and History: a decision diagram that branches on NW NE SW SE N W E S, or, with
/// four neighbours, on N W E S, and on the centre either before or after them.
struct TreeTransition {
  struct Offset {
    int dx = 0;
    int dy = 0;
  };

  /// The cells in the order in which it branches on them.
  [[nodiscard]] std::span<const Offset> order() const;

  int neighbours = 8;
  bool centre_first = false;
  /// Start with `at = root`; for each cell of `order()`, `at = branches[at + state]`. The
  /// last value is the new state.
  std::vector<std::uint32_t> branches;
  std::uint32_t root = 0;
  int states = 2;
};

using Transition = std::variant<SquareTransition, RangeTransition, TreeTransition>;

[[nodiscard]] const Transition& transition_of(const Rule& rule);

}  // namespace gladder::life
