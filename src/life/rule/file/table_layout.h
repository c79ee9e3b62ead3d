#pragma once

#include <string_view>
#include <vector>

#include "text_input.h"

namespace gladder::life {

/// How the neighbours in a table's transitions map to those of a decision diagram.
struct TableLayout {
  /// For each neighbour of the diagram, whether the table looks at it.
  std::vector<bool> seen;
  /// One for each symmetric form: which of the table's neighbours stands at each one seen.
  std::vector<std::vector<int>> forms;
  bool in_any_order = false;
};

/// Fails at the current line for a neighbourhood or a symmetry that does not exist.
[[nodiscard]] TableLayout table_layout(std::string_view neighbourhood, std::string_view symmetry,
                                       const LineReader& lines);

}  // namespace gladder::life
