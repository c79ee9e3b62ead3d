#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "gladder/life/rule.h"
#include "gladder/life/topology.h"
#include "rule/transition.h"

namespace gladder::life {

class Automaton;

inline constexpr int kMaxStates = 256;

/// What the cells of a pattern mean under a rule that fills empty space, on a grid that is no
/// board.
enum class B0Meaning {
  /// They are those that differ from the background, as in Golly.
  differences,
  /// The same, but on a finite grid they are the cells as they are.
  literal_if_finite,
  /// They are the cells as they are, so the grid must be finite.
  literal,
};

/// How a rule divides the grid. Unless into plain cells, it matters whether x and y are odd.
enum class Tiling { cells, triangles, blocks };

/// Whether x and y are odd.
struct Parity {
  bool x = false;
  bool y = false;

  friend Parity operator^(Parity a, Parity b) { return {a.x != b.x, a.y != b.y}; }
  friend bool operator==(Parity, Parity) = default;
};

/// All that is known about a rule.
struct RuleDefinition {
  std::string name;
  Transition transition;
  std::map<State, Colour> colours = {};
  /// The text of its rule file, if it has one.
  std::string file_text = {};
  /// Whether that came inside a pattern or an archive, so that the name alone will not find it.
  bool is_enclosed = false;
  /// What files call it, where its name would be refused or misread though its table is not.
  std::string name_in_files = {};
  /// Whether it has B0 with negative weights or with weights of states, which Golly gets wrong.
  bool has_irregular_b0 = false;
  /// Whether a user's own rule file of the name that was given comes first.
  bool yields_to_file = false;

  // How the rule meets its grid.
  B0Meaning b0_meaning = B0Meaning::differences;
  /// Whether it takes only dead edges, or a torus without a shift.
  bool needs_plain_edges = false;
  /// A grid suffix with a shorter side stands for one of this length.
  int least_side = 0;
  /// What a cell sees beyond a dead edge. It may be a state that no cell can have.
  State beyond_edge = 0;

  // How it differs from place to place and from step to step; see phase.h.
  /// If set, this takes the steps from odd generations.
  std::optional<Transition> odd_transition = {};
  /// The spelling of the same rule as seen from an odd generation, if that is another.
  std::string name_from_odd = {};
  Tiling tiling = Tiling::cells;
  /// How far the tiling is moved from the grid's corner.
  Parity offset = {};
  /// Whether the tiling starts at the top-left of what a file draws, wherever that lies.
  bool tiles_from_frame = false;

  // For one-dimensional rules; see row_rule.h.
  /// Whether the step from generation t just writes row t + 1 from row t, modulo the grid's height.
  bool draws_rows = false;
  /// If set, this takes the rule's place on a grid of one row.
  std::shared_ptr<const RuleDefinition> on_one_row = {};

  [[nodiscard]] static const RuleDefinition& of(const Rule& rule);
  /// The rule as it acts on a grid.
  [[nodiscard]] static const RuleDefinition& of(const Rule& rule, const Topology& grid);
  [[nodiscard]] static const RuleDefinition& of(const Automaton& automaton);

  [[nodiscard]] const Transition& transition_from(bool odd_generation) const {
    return odd_generation && odd_transition ? *odd_transition : transition;
  }
  [[nodiscard]] Rule to_rule() &&;
};

[[nodiscard]] int states_of(const Transition& transition);

}  // namespace gladder::life
