#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "gladder/error.h"
#include "read_budget.h"
#include "rule/transition.h"

namespace gladder::life {

/// Gives just the cause; whoever knows the rule's file adds its name.
class TooIntricate : public LimitError {
 public:
  using LimitError::LimitError;
};

struct IdListHash {
  std::size_t operator()(std::span<const std::uint32_t> ids) const;
};

/// Builds a TreeTransition from the bottom up, storing equal nodes once.
class DiagramBuilder {
 public:
  static constexpr std::size_t kMostBranches = std::size_t{1} << 24;

  DiagramBuilder(int states, int neighbours, ReadBudget& budget);

  /// The node with one value for each state: a node, or at the last depth a new state.
  /// Throws TooIntricate if the diagram grows beyond reason.
  [[nodiscard]] std::uint32_t node(std::size_t depth, std::span<const std::uint32_t> values);
  [[nodiscard]] std::size_t nodes() const { return tree_.branches.size() / tree_.states; }
  [[nodiscard]] TreeTransition finish(std::uint32_t root) &&;

 private:
  ReadBudget* budget_;
  TreeTransition tree_;
  /// For each depth, the nodes by the hash of their values.
  std::vector<std::unordered_multimap<std::size_t, std::uint32_t>> known_;
};

/// What a rule remembers of the neighbours that it has read so far.
using Summary = std::uint64_t;

/// Builds the diagram of a rule that needs only a small summary of its 4 or 8 neighbours.
///
/// For each state of the centre the summary starts at 0, `include` adds each neighbour to it, and
/// `decide` gives the new state. `cell` is the neighbour's bit in the index of a SquareTransition;
/// the order is NW NE SW SE N W E S, or N W E S. The time taken follows the number of different
/// summaries, so `include` should leave out whatever cannot matter to this centre.
[[nodiscard]] TreeTransition diagram_from_summary(
    int states, int neighbours,
    const std::function<Summary(int centre, Summary summary, unsigned cell, int state)>& include,
    const std::function<int(int centre, Summary summary)>& decide);

}  // namespace gladder::life
