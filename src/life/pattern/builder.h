#pragma once

// The ways to make a Pattern in bulk.

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "gladder/life/pattern.h"
#include "pattern/node.h"
#include "pattern/node_arena.h"
#include "pattern/place_table.h"
#include "pattern/plane_list.h"
#include "pattern/position.h"

namespace gladder::life {

/// Builds a pattern from whole leaves, given in any order and each place at most once.
class LeafGrid {
 public:
  explicit LeafGrid(NodeArena arena) : arena_(std::move(arena)), scratch_(arena_.budget()) {}

  /// Saves the memory that growing to so many leaves would take.
  void expect(std::size_t leaves);
  /// Throws LimitError when the leaves outgrow the arena's budget.
  void add(std::int64_t column, std::int64_t row, std::span<const Plane> planes);
  /// `origin` is the top-left cell of leaf (0, 0).
  [[nodiscard]] Pattern finish(const Point& origin) &&;

 private:
  struct Entry {
    Position place;
    NodePtr node;
  };

  void count_scratch(std::size_t entries);

  NodeArena arena_;
  Reservation scratch_;
  Interner interner_;
  std::vector<Entry> entries_;
};

/// Builds a pattern from cells, in any order. Coordinates lie within ±2^62. Painting adds bits to
/// what is there, so paint a cell with at most one state.
///
/// Painting throws LimitError, before doing the work, if the cells would outgrow the budget.
class Canvas {
 public:
  explicit Canvas(NodeArena arena = NodeArena())
      : arena_(std::move(arena)), scratch_(arena_.budget()) {}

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
  [[nodiscard]] double scratch_bytes() const;

  NodeArena arena_;
  Reservation scratch_;
  /// Leaves are numbered from 1, as they are first painted.
  PlaceTable numbers_;
  std::vector<Position> places_;
  /// By plane, the leaves up to the last that has it.
  std::vector<PlaneList> planes_;
};

}  // namespace gladder::life
