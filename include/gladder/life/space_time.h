#pragma once

// The usual picture of a one-dimensional automaton: its row of cells, with each generation drawn
// below the last.

#include <cstdint>

#include "gladder/context.h"
#include "gladder/life/document.h"

namespace gladder::life {

/// Whether the rule is one-dimensional, and on this grid does not draw the generations itself.
[[nodiscard]] bool is_shown_in_space_time(const Document& document);

/// The pattern's row and so many generations below it, on a board that just holds them. Where the
/// grid has no ends, the board is as wide as the cells can spread.
///
/// It takes any rule on a grid of one row, and a one-dimensional rule on any grid. Throws
/// InputError for anything else or for cells in several rows, and LimitError beyond 2^30 cells.
[[nodiscard]] Document space_time(const Document& start, std::int64_t generations,
                                  const Context& context = {});

}  // namespace gladder::life
