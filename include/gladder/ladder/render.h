#pragma once

#include <iosfwd>
#include <string_view>

#include "gladder/ladder/ladder_set.h"

namespace gladder::ladder {

enum class GraphFormat { json, dot, svg };

/// Writes the layered graph of `ladders`, with the letter that each step changes marked.
/// Throws LimitError for an SVG of more words than anyone could read.
void write_graph(std::ostream& out, const LadderSet& ladders, GraphFormat format);

/// A word cut in three, so that a display can mark the middle.
struct MarkedWord {
  std::string_view before;
  std::string_view changed;
  std::string_view after;
};

/// Finds the letters of `word` that the step from `previous` brought in; none for a deletion.
[[nodiscard]] MarkedWord mark_change(std::string_view previous, std::string_view word);

}  // namespace gladder::ladder
