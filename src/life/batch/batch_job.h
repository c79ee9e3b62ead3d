#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "batch/lane_layout.h"
#include "engine/kernel/simd.h"
#include "gladder/context.h"
#include "gladder/life/automaton.h"

namespace gladder::life {

/// One or more boards that are to run for one or more generations. The sizes have been checked.
struct BatchJob {
  [[nodiscard]] std::int64_t board_cells() const {
    return automaton.topology().width() * automaton.topology().height();
  }
  [[nodiscard]] std::int64_t count() const { return std::ssize(boards) / board_cells(); }
  /// Where the boards go after so many generations. Unless all are kept, they share one place.
  [[nodiscard]] std::span<State> frame(std::int64_t generation) const {
    return results.subspan(keeps_all ? (generation - 1) * boards.size() : 0, boards.size());
  }
  [[nodiscard]] State highest_state() const;
  /// Throws InputError, naming the first cell in a state that the rule lacks, if there is one.
  void check_states() const;

  const Automaton& automaton;
  std::span<const State> boards;
  BigInt generations;
  /// Whether `results` takes each generation from 1 on, and not just the last.
  bool keeps_all;
  std::span<State> results;
  const Context& context;
};

/// Nullopt if lanes cannot run the job, or if the engines would be faster.
[[nodiscard]] std::optional<LaneLayout> layout_on_lanes(const BatchJob& job, Simd simd);
void run_on_lanes(const BatchJob& job, const LaneLayout& layout, Simd simd);
/// Runs each board by itself, in any rule and on any finite grid.
void run_on_engines(const BatchJob& job);

}  // namespace gladder::life
