#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "rule/definition.h"
#include "rule/diagram.h"

namespace gladder::life {

using StateSet = std::bitset<kMaxStates>;

/// Turns a list of transitions, of which the first to match wins, into a decision diagram.
///
/// A transition is a path through an automaton that reads one cell at each step, in the diagram's
/// order, and whose edges carry sets of states. One that takes its neighbours in any order is a
/// lattice of paths. Equal tails are shared. The subset construction then makes the automaton
/// deterministic, keeping each subset in order of priority. So the work follows the size of the
/// diagram, not the number of neighbourhoods that a table's variables stand for.
class TableCompiler {
 public:
  using Id = std::uint32_t;

  /// `seen` tells, for each of the diagram's 4 or 8 neighbours, whether the table looks at it.
  TableCompiler(int states, std::vector<bool> seen);

  [[nodiscard]] Id set_of(const StateSet& states);
  /// Adds a transition of lower priority than all before. `neighbours` has a set for each one seen.
  /// Throws LimitError, as does `finish`, when the work grows beyond reason.
  void add(Id centre, std::span<const Id> neighbours, bool in_any_order, State result);
  [[nodiscard]] TreeTransition finish() &&;

 private:
  using IdMap = std::unordered_map<std::vector<Id>, Id, IdListHash>;

  /// What a transition has yet to match.
  struct Tail {
    /// Pairs of a set and the tail that follows it; after the centre, the new state.
    const std::vector<Id>* edges;
    Id centre;
    bool matches_all_neighbours;
  };

  Id tail_with(std::vector<Id> edges, std::size_t depth);
  Id tail_in_any_order(std::vector<Id> unused, std::size_t depth, Id last);
  std::vector<Id> tails_after(std::span<const Id> tails, int state);
  Id node_for(const std::vector<Id>& tails, std::size_t depth);
  void spend(std::size_t work, std::size_t words = 0);

  int states_;
  std::vector<bool> seen_;
  std::vector<StateSet> sets_;
  std::unordered_map<StateSet, Id> set_ids_;
  Id any_state_ = 0;

  std::vector<Tail> tails_;
  IdMap neighbour_tails_;
  IdMap centre_tails_;
  IdMap lattices_;
  std::vector<Id> transitions_;

  DiagramBuilder builder_;
  IdMap nodes_;
  std::vector<std::uint64_t> last_listed_;  // For each tail, the last list that took it.
  std::uint64_t lists_made_ = 0;
  std::uint64_t work_ = 0;
  std::uint64_t words_ = 0;
};

}  // namespace gladder::life
