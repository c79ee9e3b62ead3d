#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>

#include "gladder/context.h"
#include "gladder/life/document.h"

namespace gladder::life {

/// A document that is being edited, with the box that is selected.
///
///     const Draft glider = Draft{open_document("glider")}.clip();
///     const Draft two = glider.pasted(glider.reoriented(Draft::Turn::left_right), 10, 0);
///
/// Each edit gives a new draft, which shares with this one all the squares that did not change. It
/// takes time by the distinct squares that it touches, however many cells those stand for. An edit
/// throws InputError if cells would leave the grid, and LimitError or Interrupted as its context
/// requires.
struct Draft {
  enum class Part { inside, outside };
  /// Two quarter turns, and two mirrors. On hexagons a turn is a sixth.
  enum class Turn { clockwise, anticlockwise, left_right, top_bottom };
  /// What becomes of the cells under a clip. They stay where the clip is dead (Golly's "or"); they
  /// also die where it is live ("xor"); or they all go ("copy").
  enum class PasteMode { add, toggle, replace };

  Document document = {};
  std::optional<Box> selection = {};

  /// With as much of the box selected as lies on the grid.
  [[nodiscard]] Draft with_selection(const std::optional<Box>& box) const;
  /// The selected cells alone, in their place on the plane, and still selected. Without a
  /// selection, all the cells.
  [[nodiscard]] Draft clip(const Context& context = {}) const;
  /// Writes the clip for another program to paste: as RLE, or as a macrocell file if it has over a
  /// million cells. It starts at (0, 0) and at generation 0, unless the rule would notice.
  void write_clip(std::ostream& out, const Context& context = {}) const;

  /// With the clip moved by (dx, dy), laid on, and selected. Of a History or Super clip, a rule of
  /// two states takes the live cells. Throws InputError if the rule lacks one of its states.
  [[nodiscard]] Draft pasted(const Draft& clip, const BigInt& dx, const BigInt& dy,
                             PasteMode mode = PasteMode::add, const Context& context = {}) const;

  // These throw InputError if nothing is selected.

  [[nodiscard]] Draft cleared(Part part = Part::inside, const Context& context = {}) const;
  /// Each selected cell is live with a probability from 0 to 1. It gets state 1 under a rule whose
  /// other states follow from that one, and otherwise any state.
  [[nodiscard]] Draft filled(double density, std::uint64_t seed, const Context& context = {}) const;
  /// The selection turns about its middle, and is added to what lies there. On hexagons it may
  /// have 2^20 live cells. On blocks or triangles it may move by a cell, so as to run as before;
  /// triangles can only be flipped.
  [[nodiscard]] Draft reoriented(Turn turn, const Context& context = {}) const;
  /// That part runs alone, while the other part and the generation stay. The selection grows to
  /// hold the cells that leave it. `generations` must be a multiple of the rule's `period_in_time`.
  [[nodiscard]] Draft advanced(const BigInt& generations, Part part = Part::inside,
                               const Context& context = {}) const;
};

}  // namespace gladder::life
