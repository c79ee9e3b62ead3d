#pragma once

#include <cstddef>
#include <string_view>

#include "engine/kernel/simd.h"
#include "gladder/life/rule.h"
#include "gladder/life/topology.h"
#include "threads.h"

namespace gladder::life {

/// A bound on the resident memory of the whole process.
class MemoryBound {
 public:
  /// 0 means most of what the machine or container has.
  explicit MemoryBound(std::size_t bytes, int threads = 1) : bytes_(bytes), threads_(threads) {}

  /// As many of the `wanted` threads as leave most of a bound to the cells.
  [[nodiscard]] static int affordable_threads(std::size_t bytes, int wanted);

  /// What is left beside all that the process holds now, `own` bytes of it not counted.
  [[nodiscard]] std::size_t headroom(std::size_t own = 0) const;
  /// Whether `more` bytes can be added to the process.
  [[nodiscard]] bool allows(double more) const;
  /// Whether a bound was set, and over half of it is in use.
  [[nodiscard]] bool is_tight() const { return bytes_ != 0 && headroom() < bytes_ / 2; }
  /// Where the bound is so small that the program's own code is much of it, frees that too.
  void make_the_most_of_it() const;
  /// Throws LimitError: "`what` needs more than the ... allowed".
  [[noreturn]] void refuse(std::string_view what) const;

 private:
  [[nodiscard]] std::size_t bytes() const;

  std::size_t bytes_;
  int threads_;
};

/// What a fast engine is made from.
struct Setup {
  Rule rule;
  Topology topology;
  Simd simd;
  Threads& threads;
  MemoryBound memory;
};

}  // namespace gladder::life
