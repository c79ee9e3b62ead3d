#pragma once

// Evaluates a table without compiling it. Bit masks rule out most lines at once, and the few that
// are left are matched one by one.

#include <cstddef>

#include "gladder/life/geometry.h"
#include "read_budget.h"
#include "rule/table_transition.h"

namespace gladder::life {

/// Fills in `candidates`, once all the lines are there.
void index_table(TableTransition& table, ReadBudget& budget);

/// The next state of the cell at `centre`, in an array whose rows are `pitch` apart.
[[nodiscard]] State look_up(const TableTransition& table, const State* centre,
                            std::ptrdiff_t pitch);

}  // namespace gladder::life
