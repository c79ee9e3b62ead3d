#pragma once

// Where shapes occur in a pattern.
//
// Each distinct square of the quadtree is looked at once, and the places come back as a Pattern.
// So 2^100 blocks are found, counted and replaced about as quickly as a few. Nothing is joined
// across the edges of a grid. All three functions throw LimitError or Interrupted as their context
// requires.

#include <vector>

#include "gladder/context.h"
#include "gladder/life/pattern.h"
#include "gladder/life/rule.h"

namespace gladder::life {

/// One shape, and every place where it is.
struct Occurrences {
  /// The top-left of its bounding box is (0, 0).
  Pattern shape;
  /// Has a cell at (x, y) for each occurrence, which is `shape.shifted(x, y)`. Never empty.
  Pattern places;
};

struct FindOptions {
  /// Also the seven other ways to turn or mirror what is sought.
  bool any_orientation = true;
  /// Also its other phases. It must recur within 4,096 generations.
  bool any_phase = false;
  /// All other cells this near to one of its live cells, diagonally too, must be dead. Up to 1,000.
  int margin = 0;
};

/// The places where `pattern` has each live cell of `sought`, in the same state, grouped by the
/// form in which it occurs. The generation of each shape says how far `sought` was advanced under
/// `rule` to give it. Occurrences may overlap. Throws InputError if `sought` is empty.
[[nodiscard]] std::vector<Occurrences> find(const Pattern& pattern, const Pattern& sought,
                                            const Rule& rule = {}, const FindOptions& options = {},
                                            const Context& context = {});

/// Erases all that `find` finds, and then draws `replacement` over each place: advanced, turned and
/// moved just as `sought` was, so the two keep their relative position. Where a symmetric `sought`
/// fits in several ways, the earliest phase is taken, and the given orientation before any other.
[[nodiscard]] Pattern replace(const Pattern& pattern, const Pattern& sought,
                              const Pattern& replacement, const Rule& rule = {},
                              const FindOptions& options = {}, const Context& context = {});

/// Splits a pattern into connected components, grouped by shape, the commonest first. Two live
/// cells are connected if they are at most `distance` apart along both axes, which is from 1 to 32.
[[nodiscard]] std::vector<Occurrences> components(const Pattern& pattern, int distance = 1,
                                                  const Context& context = {});

}  // namespace gladder::life
