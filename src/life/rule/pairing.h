#pragma once

// Which grids a rule takes. Reading a pattern and making an Automaton both go by this.

#include <string_view>

#include "gladder/life/rule.h"
#include "gladder/life/topology.h"

namespace gladder::life {

/// The two halves of a text such as "B3/S23:T30,20".
struct RuleAndGrid {
  /// The plane if there is no suffix. Throws InputError.
  [[nodiscard]] Topology grid() const;

  std::string_view rule;
  /// With its colon; empty if there is none.
  std::string_view suffix;
};

[[nodiscard]] RuleAndGrid split_at_suffix(std::string_view text);

/// Throws InputError if the rule cannot run across the grid's edges.
void require_suitable_edges(const Rule& rule, const Topology& grid);

/// The grid that a suffix means under this rule, or a board as it is. Throws as the above does.
[[nodiscard]] Topology fitted_to_rule(const Topology& grid, const Rule& rule);

}  // namespace gladder::life
