#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "batch/lane_layout.h"
#include "engine/kernel/bit_rule.h"
#include "engine/kernel/lane_kernel.h"

namespace gladder::life {

/// As many boards as run together in the lanes of one thread, with dead edges or on a torus.
///
/// There are two copies of the cells, and a step goes from one to the other. Each has a margin of
/// one cell, which is refreshed before a step, or stays 0 beside a dead edge.
class LaneBoards {
 public:
  /// What one of these allocates.
  [[nodiscard]] static double bytes_for(const LaneLayout& layout);

  LaneBoards(const LaneLayout& layout, bool wraps, const BitRule& rule, Simd simd);

  /// Takes up to `capacity()` boards, and returns their highest state.
  State load(std::span<const State> boards);
  void step(bool from_odd_generation);
  /// Writes as many boards as were loaded.
  void store(std::span<State> boards);

 private:
  struct alignas(LaneKernel::kMostLanes) Line {
    std::uint8_t bytes[LaneKernel::kMostLanes];
  };
  /// Lanes of a margin row that all come from one row, moved by the same number of lanes.
  struct RowCopy {
    std::int64_t from = 0;
    std::int64_t to = 0;
    LaneKernel::LaneMask lanes = {};
  };

  /// In bytes from the start of a copy. The margin is at -1.
  [[nodiscard]] std::int64_t offset_of(std::int64_t x, std::int64_t y) const;
  [[nodiscard]] std::uint8_t* copy(int number) {
    return reinterpret_cast<std::uint8_t*>(copies_[number].data());
  }
  /// The part of `merged_` that so many cells fill.
  [[nodiscard]] std::span<std::uint8_t> merged_for(std::size_t cells);
  [[nodiscard]] LanePlaces places() const;
  void plan_margin_row(std::int64_t row);
  void plan_spans(const BitRule& rule, Simd simd);

  LaneLayout layout_;
  bool wraps_;
  const LaneKernel& kernel_;
  std::array<std::vector<Line>, 2> copies_;
  int current_ = 0;
  std::vector<std::uint8_t> merged_;
  std::vector<std::uint32_t> lane_starts_;
  std::vector<std::uint32_t> cell_vectors_;
  std::vector<RowCopy> row_copies_;
  /// For the steps from even and from odd generations. Null for B3/S23.
  std::array<Routine::Shared, 2> routines_;
  /// The runs of a routine that make a step from each copy.
  std::array<std::vector<Arrays>, 2> spans_;
};

}  // namespace gladder::life
