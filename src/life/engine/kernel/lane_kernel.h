#pragma once

// The kernel for batches of boards.
//
// A vector holds one cell of many boards. Each of its bytes is a lane, whose eight bits belong to
// eight boards. So all the neighbours of a vector are whole vectors, and no step needs a shift.
//
// Boards get there in two stages. `merge` lays eight runs of them over each other, a bit to a run,
// and `to_lanes` then transposes the bytes.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/kernel/simd.h"
#include "gladder/life/geometry.h"

namespace gladder::life {

/// Where the cells of a lane lie before and after they are transposed. All is in bytes.
struct LanePlaces {
  /// For each lane, the first of its cells among the merged bytes. The others follow it.
  std::span<const std::uint32_t> lanes;
  /// For each cell, its vector. The list is padded to whole squares with that of a spare vector.
  std::span<const std::uint32_t> vectors;
  std::size_t cells = 0;
};

struct LaneKernel {
  /// Bytes are transposed in squares of this side, which may read so far past the end of a lane.
  static constexpr int kSquareSide = 16;
  static constexpr int kMostLanes = 64;
  /// 0xff for the lanes that are chosen, and 0 for the others.
  using LaneMask = std::array<std::uint8_t, kMostLanes>;

  [[nodiscard]] static const LaneKernel& get(Simd simd);

  int lanes;
  /// Cuts `states` into runs as long as `merged`, and gives bit k of each byte to one plane of
  /// run k. Returns the highest state.
  State (*merge)(std::span<const State> states, int plane, std::span<std::uint8_t> merged);
  /// The inverse. Plane 0 replaces the states, and the others are added to them.
  void (*split)(std::span<const std::uint8_t> merged, int plane, std::span<State> states);
  void (*to_lanes)(const LanePlaces& places, const std::uint8_t* merged, std::uint8_t* vectors);
  void (*from_lanes)(const LanePlaces& places, const std::uint8_t* vectors, std::uint8_t* merged);
  /// Copies some lanes of `count` vectors. `from` need not be aligned, so the lanes can move.
  void (*copy_lanes)(const std::uint8_t* from, std::uint8_t* to, std::size_t count,
                     const LaneMask& mask);
  /// In each row, copies the first and last cells to the margins at the opposite ends. Both
  /// functions are given the first cell of the first row, and rows of `columns + 2` cells.
  void (*wrap_rows)(std::uint8_t* cells, int planes, std::ptrdiff_t rows, std::ptrdiff_t columns);
  /// One generation of B3/S23. It reads the margin on all sides, and does not write it.
  void (*step_conway)(const std::uint8_t* from, std::uint8_t* to, std::ptrdiff_t rows,
                      std::ptrdiff_t columns);
};

}  // namespace gladder::life
