#pragma once

#include <string_view>
#include <vector>

#include "rule/table_transition.h"
#include "text_input.h"

namespace gladder::life {

/// How the neighbours in a table's lines map to the cells around the centre.
struct TableLayout {
  std::vector<Offset> places;
  TableTransition::Symmetry symmetry;
};

/// Fails at the current line for a neighbourhood or a symmetry that does not exist.
[[nodiscard]] TableLayout table_layout(std::string_view neighbourhood, std::string_view symmetry,
                                       const LineReader& lines);

}  // namespace gladder::life
