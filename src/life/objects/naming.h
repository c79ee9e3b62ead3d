#pragma once

// What objects are called: their apgcodes and their symmetries.

#include <span>
#include <string>
#include <vector>

#include "objects/runner.h"
#include "pattern/position.h"

namespace gladder::life {

/// Finds the canonical apgcode among the phases of an object: the shortest, and then the first in
/// ASCII order.
class ApgcodeFinder {
 public:
  explicit ApgcodeFinder(PatternRunner& runner) : runner_(runner) {}

  void add_phase(std::span<const Position> cells);
  [[nodiscard]] std::string apgcode(std::int64_t period, bool moves) const;

 private:
  PatternRunner& runner_;
  std::string best_;
  std::size_t population_ = 0;
};

/// "C1", "D2_+1", "D8_4" and so on. The pattern is not empty.
[[nodiscard]] std::string symmetry_of(PatternRunner& runner, const Pattern& pattern);

}  // namespace gladder::life
