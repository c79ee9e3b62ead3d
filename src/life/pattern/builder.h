#pragma once

// The ways to make a Pattern in bulk.

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "gladder/life/pattern.h"
#include "pattern/node.h"
#include "pattern/place_table.h"
#include "pattern/position.h"

namespace gladder::life {

/// Builds a pattern from whole leaves, given in any order and each place at most once.
class LeafGrid {
 public:
  /// Throws LimitError when the leaves outgrow the machine's memory.
  void add(std::int64_t column, std::int64_t row, std::span<const Plane> planes);
  /// `origin` is the top-left cell of leaf (0, 0).
  [[nodiscard]] Pattern finish(const Point& origin) &&;

 private:
  struct Entry {
    Position place;
    NodePtr node;
  };

  Interner interner_;
  std::vector<Entry> entries_;
};

/// Builds a pattern from cells, in any order. Coordinates lie within ±2^62. Painting adds bits to
/// what is there, so paint a cell with at most one state.
///
/// Painting throws LimitError, before doing the work, if the cells would outgrow memory.
class Canvas {
 public:
  /// Sets the cells from (x, y) rightward whose bits are set in `bits`, lowest bit first.
  void paint_bits(std::int64_t x, std::int64_t y, std::uint32_t bits, State state = 1);
  /// The same for rows one below another, in one plane of the state.
  void paint_rows(Position corner, std::span<const std::uint32_t> rows, int plane);
  void paint_run(std::int64_t x, std::int64_t y, std::int64_t length, State state = 1);
  /// Paints a row of states from (x, y) rightward.
  void paint_states(std::int64_t x, std::int64_t y, std::span<const State> states);

  /// `origin` is where (0, 0) of the canvas lies.
  [[nodiscard]] Pattern finish(const Point& origin = {}) &&;

 private:
  Plane& plane_at(Position leaf, int plane);
  void add_plane(Position leaf, int plane, std::uint32_t& number);
  void paint_aligned(Position leaf, int y, std::uint32_t bits, State state);

  /// Leaves are numbered from 1, as they are first painted.
  PlaceTable numbers_;
  std::vector<Position> places_;
  /// By plane, the leaves up to the last that has it.
  std::vector<std::deque<Plane>> planes_;
};

}  // namespace gladder::life
