#pragma once

// What objects are called: their apgcodes and their symmetries.

#include <cstdint>
#include <string>

#include "objects/cell_list.h"

namespace gladder::life {

/// Finds the canonical apgcode among the phases of an object: the shortest, and then the first in
/// ASCII order.
class ApgcodeFinder {
 public:
  explicit ApgcodeFinder(PatternRunner& runner) : runner_(runner) {}

  /// An apgcode is read as generation 0. So if two steps take turns, add only even generations.
  void add_phase(const Cells& cells);
  [[nodiscard]] std::string apgcode(std::int64_t period, bool moves) const;

 private:
  PatternRunner& runner_;
  std::string best_;
  std::size_t population_ = 0;
};

/// Catagolue's `yl` code for a pattern whose population rises by the same amount in every `period`
/// generations from now on, and in no fewer.
[[nodiscard]] std::string linear_growth_code(PatternRunner& runner, const Pattern& pattern,
                                             std::int64_t period);

/// "C1", "D2_+1", "D8_4" and so on. The pattern is not empty.
[[nodiscard]] std::string symmetry_of(PatternRunner& runner, const Pattern& pattern);

}  // namespace gladder::life
