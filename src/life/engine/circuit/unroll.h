#pragma once

// Lays a circuit out over all the vectors of a row, a window or a block, so that no loop is left.

#include "engine/circuit/circuit.h"
#include "engine/circuit/program.h"

namespace gladder::life {

/// A row as strip_kernel.h lays it out, so that across is y and along is x. The arrays are the
/// rows above, here and below, and the result.
///
/// All three are read at a column before it is written. So runs for successive rows may also take
/// each instruction together, though one writes what another reads.
[[nodiscard]] Program unroll_row(const Circuit& circuit, int vector_bytes, int columns);
/// The same for the interpreter, from a circuit of the plain style.
[[nodiscard]] Program row_as_one_vector(const Circuit& circuit, int column_bytes, int columns);

/// Some cells of a row as lane_kernel.h lays it out, with the planes of each cell together. The
/// arrays are as for `unroll_row`, but the result is none of the others. Each array starts two
/// cells early: one for the neighbour, and one so that the cells which share gates pair up.
inline constexpr int kCellsBeforeSpan = 2;
[[nodiscard]] Program unroll_span(const Circuit& circuit, int vector_bytes, int cells);

/// A window as window_kernel.h lays it out, in vectors of 32 or 64 bytes.
[[nodiscard]] Program unroll_window(const Circuit& circuit, int vector_bytes);
[[nodiscard]] Arrays arrays_of_window(void* planes);

/// For a few rows of 32-bit words, each interleaved as in `unroll_row`. Array 1 holds them, by row,
/// plane and column. The rule has no suffix, so a cell sees just one bit of each neighbour.
struct BlockPrograms {
  /// Gives that bit for the top row, and then for the bottom row.
  Program edges;
  /// Gives the next generation. Arrays 0 and 2 hold that bit for the rows above and below.
  Program step;
};
[[nodiscard]] BlockPrograms unroll_block(const Circuit& circuit, int rows, int columns);

}  // namespace gladder::life
