#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gladder/big_int.h"
#include "gladder/context.h"
#include "gladder/life/geometry.h"

namespace gladder::life {

struct Tree;

/// Cells on the plane at some generation: an immutable value, cheap to copy and safe to share
/// between threads.
///
/// Repeated regions are stored once, and no operation expands them, so a pattern of 10^57 cells is
/// as easy to shift, crop or compare as its distinct parts are few.
class Pattern {
 public:
  class CellRange;

  /// The empty pattern at generation 0.
  Pattern() = default;

  /// Where a place is given twice, the later cell wins.
  [[nodiscard]] static Pattern from_cells(std::span<const Cell> cells);
  /// Takes `states` row by row, `width` to a row, with the first at (0, 0).
  [[nodiscard]] static Pattern from_window(std::span<const State> states, std::size_t width);

  [[nodiscard]] bool empty() const { return !tree_; }
  /// The number of cells whose state is not 0.
  [[nodiscard]] BigInt population() const;
  /// The smallest box that holds every live cell; nullopt if there is none.
  [[nodiscard]] std::optional<Box> bounds() const;
  [[nodiscard]] State highest_state() const;
  [[nodiscard]] const BigInt& generation() const { return generation_; }

  [[nodiscard]] State at(const BigInt& x, const BigInt& y) const;
  /// The states in `box`, row by row. Throws LimitError if they would not fit in memory.
  [[nodiscard]] std::vector<State> window(const Box& box) const;
  /// The live cells in reading order, produced as they are asked for.
  [[nodiscard]] CellRange cells() const;

  [[nodiscard]] Pattern with_generation(BigInt generation) const;
  /// With these cells set; state 0 erases. What is new counts against the context's budget.
  [[nodiscard]] Pattern with_cells(std::span<const Cell> cells, const Context& context = {}) const;
  [[nodiscard]] Pattern shifted(const BigInt& dx, const BigInt& dy) const;
  /// Turned clockwise about the cell (0, 0): one turn takes (x, y) to (-y, x).
  [[nodiscard]] Pattern rotated(int quarter_turns) const;
  /// (x, y) becomes (-x, y).
  [[nodiscard]] Pattern flipped_left_right() const;
  /// (x, y) becomes (x, -y).
  [[nodiscard]] Pattern flipped_top_bottom() const;
  /// (x, y) becomes (y, x).
  [[nodiscard]] Pattern transposed() const;
  [[nodiscard]] Pattern cropped(const Box& box) const;

  /// Union, intersection, difference, and the cells live in just one. Where both are live, the
  /// state is that of `a`, and so is the generation.
  friend Pattern operator|(const Pattern& a, const Pattern& b);
  friend Pattern operator&(const Pattern& a, const Pattern& b);
  friend Pattern operator-(const Pattern& a, const Pattern& b);
  friend Pattern operator^(const Pattern& a, const Pattern& b);

  /// The same states in the same places. Generations are not compared.
  friend bool operator==(const Pattern& a, const Pattern& b);
  /// Equal for equal patterns. It may change between versions, so do not store it.
  [[nodiscard]] std::size_t hash() const;

 private:
  friend Tree;

  std::shared_ptr<const Tree> tree_;
  BigInt generation_;
};

/// A single pass over the live cells of a pattern. It keeps the pattern alive.
class Pattern::CellRange {
 public:
  class Iterator {
   public:
    using value_type = Cell;
    using difference_type = std::ptrdiff_t;

    const Cell& operator*() const { return *range_->current_; }
    Iterator& operator++() {
      range_->advance();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return !range_->current_; }

   private:
    friend CellRange;
    CellRange* range_ = nullptr;
  };

  CellRange(CellRange&&) noexcept;
  CellRange& operator=(CellRange&&) noexcept;
  ~CellRange();

  [[nodiscard]] Iterator begin() {
    Iterator first;
    first.range_ = this;
    return first;
  }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }

 private:
  friend Pattern;
  struct Walk;

  explicit CellRange(const Pattern& pattern);
  void advance();

  std::unique_ptr<Walk> walk_;
  std::optional<Cell> current_;
};

}  // namespace gladder::life

template <>
struct std::hash<gladder::life::Pattern> {
  std::size_t operator()(const gladder::life::Pattern& pattern) const { return pattern.hash(); }
};
