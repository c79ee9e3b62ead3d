#pragma once

#include <cstdint>

#include "text_input.h"

namespace gladder::life {

/// Bounds the work that a file can ask for by counts, which cost it only a few digits each.
class RunTally {
 public:
  /// Throws LimitError at the current line once the runs hold too many live cells.
  void add(std::int64_t live_cells, const LineReader& lines) {
    constexpr std::int64_t kMostCells = 2'000'000'000;
    total_ += live_cells;
    if (total_ > kMostCells) {
      lines.refuse("the runs hold over 2,000,000,000 live cells; use a macrocell file");
    }
  }

 private:
  std::int64_t total_ = 0;
};

}  // namespace gladder::life
