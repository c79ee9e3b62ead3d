#pragma once

#include <optional>

#include "read_budget.h"
#include "rule/transition.h"

namespace gladder::life {

/// The table as a decision diagram; nullopt if making that would take too long, or too much room.
[[nodiscard]] std::optional<TreeTransition> compile_table(const TableTransition& table,
                                                          const ReadBudget& budget);

}  // namespace gladder::life
