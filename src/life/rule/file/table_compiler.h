#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "rule/definition.h"
#include "rule/diagram.h"

namespace gladder::life {

using StateSet = std::bitset<kMaxStates>;

/// Turns a list of transitions, of which the first to match wins, into a decision diagram.
///
/// A transition is a path through an automaton that reads one neighbour at each step, in the
/// diagram's order, and whose edges carry sets of states. One that takes its neighbours in any
/// order is a lattice of paths. For each state of the centre, the subset construction makes the
/// automaton of its transitions deterministic, keeping each subset in order of priority; equal
/// nodes are shared, which makes it minimal. A diagram that reads the centre first is those
/// automata side by side, and one that reads it last is their product; the smaller is kept. States
/// that no edge tells apart are handled as one, so the work follows the size of the diagram and not
/// the number of neighbourhoods that a table's variables stand for.
class TableCompiler {
 public:
  using Id = std::uint32_t;

  /// `seen` tells, for each of the diagram's 4 or 8 neighbours, whether the table looks at it.
  TableCompiler(int states, std::vector<bool> seen, ReadBudget& budget);

  [[nodiscard]] Id set_of(const StateSet& states);
  /// Adds a transition of lower priority than all before. `neighbours` has a set for each one seen.
  /// Throws TooIntricate, as does `finish`, when the work grows beyond reason.
  void add(Id centre, std::span<const Id> neighbours, bool in_any_order, State result);
  [[nodiscard]] TreeTransition finish() &&;

 private:
  using Ids = std::vector<Id>;
  using IdMap = std::unordered_map<Ids, Id, IdListHash>;

  /// A node of an automaton: what is yet to be matched. The first ones stand for the new states.
  struct Tail {
    /// Pairs of a set and the tail that follows it.
    std::span<const Id> edges;
    bool always_matches = true;
    std::uint64_t last_list = 0;  // The last list that took it, so that none takes it twice.
  };
  struct StateClass {
    StateSet members;
    int first;
  };

  Id tail_with(Ids edges);
  Id tail_in_any_order(Ids unused, std::size_t depth, State result);
  /// Divides the states into those that the edges of `tails` treat alike.
  std::vector<StateClass> classes_for(const Ids& tails);
  Ids tails_after(const Ids& tails, int state);
  Id first_match(const Ids& tails);
  /// Nullopt once all the work done is more than `most_work`.
  std::optional<Id> product(const Ids& by_centre, std::size_t depth, std::uint64_t most_work);
  /// The diagram of one deterministic automaton, below the centre's node.
  Id expansion(Id tail, std::size_t depth);
  void spend(std::size_t work, std::size_t words = 0);

  int states_;
  std::vector<bool> seen_;
  std::vector<StateSet> sets_;
  std::unordered_map<StateSet, Id> set_ids_;
  Id any_state_ = 0;

  std::vector<Tail> tails_;
  /// Pairs of a set of centres and a tail.
  std::vector<std::pair<Id, Id>> transitions_;
  IdMap tail_ids_;
  IdMap lattices_;
  IdMap first_matches_;
  IdMap products_;
  std::unordered_map<Id, Id> expansions_;
  ReadBudget& budget_;
  DiagramBuilder builder_;

  std::uint64_t lists_made_ = 0;
  std::uint64_t work_ = 0;
  std::uint64_t words_ = 0;
};

}  // namespace gladder::life
