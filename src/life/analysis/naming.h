#pragma once

// What objects are called: their apgcodes and their symmetries.

#include <span>
#include <string>
#include <vector>

#include "gladder/life/pattern.h"
#include "gladder/life/rule.h"
#include "pattern/position.h"

namespace gladder::life {

/// One of the eight symmetries of the square: x and y are exchanged first, and then negated.
struct Orientation {
  bool transposed = false;
  bool negated_x = false;
  bool negated_y = false;

  [[nodiscard]] Position operator()(Position cell) const {
    if (transposed) cell = {cell.y, cell.x};
    return {negated_x ? -cell.x : cell.x, negated_y ? -cell.y : cell.y};
  }
};

/// Those under which a two-state rule stays the same rule.
[[nodiscard]] std::vector<Orientation> orientations_of(const Rule& rule);

/// Finds the canonical apgcode among the phases of an object: the shortest, and then the first in
/// ASCII order.
class ApgcodeFinder {
 public:
  explicit ApgcodeFinder(std::span<const Orientation> orientations) : orientations_(orientations) {}

  void add_phase(std::span<const Position> cells);
  [[nodiscard]] std::string apgcode(std::int64_t period, bool moves) const;

 private:
  std::span<const Orientation> orientations_;
  std::string best_;
  std::size_t population_ = 0;
};

/// "C1", "D2_+1", "D8_4" and so on. The pattern is not empty.
[[nodiscard]] std::string symmetry_of(const Pattern& pattern);

}  // namespace gladder::life
