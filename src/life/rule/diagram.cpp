#include "rule/diagram.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gladder/error.h"
#include "mix.h"
#include "rule/definition.h"

namespace gladder::life {

std::size_t IdListHash::operator()(std::span<const std::uint32_t> ids) const {
  std::uint64_t hash = ids.size();
  for (const std::uint32_t id : ids) hash = mix(hash, id);
  return hash;
}

std::span<const Offset> TreeTransition::order() const {
  static constexpr auto kMoore = std::to_array<Offset>(
      {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, 0}});
  static constexpr auto kVonNeumann =
      std::to_array<Offset>({{0, 0}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, 0}});
  const Offset* const ring = neighbours == 8 ? kMoore.data() : kVonNeumann.data();
  return {ring + (centre_first ? 0 : 1), static_cast<std::size_t>(neighbours + 1)};
}

DiagramBuilder::DiagramBuilder(int states, int neighbours, ReadBudget& budget)
    : budget_(&budget), known_(neighbours + 1) {
  tree_.states = states;
  tree_.neighbours = neighbours;
}

std::uint32_t DiagramBuilder::node(std::size_t depth, std::span<const std::uint32_t> values) {
  auto& branches = tree_.branches;
  const std::size_t hash = IdListHash()(values);
  for (auto [found, end] = known_[depth].equal_range(hash); found != end; ++found) {
    if (std::equal(values.begin(), values.end(), &branches[found->second])) return found->second;
  }
  if (branches.size() + values.size() > kMostBranches) {
    throw TooIntricate(fmt::format("its decision diagram has over {} branches", kMostBranches));
  }
  const auto offset = static_cast<std::uint32_t>(branches.size());
  budget_->claim_append(branches, values.size());
  budget_->claim(sizeof(*known_[depth].begin()) * 3);
  branches.insert(branches.end(), values.begin(), values.end());
  known_[depth].emplace(hash, offset);
  return offset;
}

TreeTransition DiagramBuilder::finish(std::uint32_t root) && {
  tree_.root = root;
  return std::move(tree_);
}

TreeTransition diagram_from_summary(
    int states, int neighbours,
    const std::function<Summary(int centre, Summary summary, unsigned cell, int state)>& include,
    const std::function<int(int centre, Summary summary)>& decide) {
  // NW NE SW SE N W E S.
  static constexpr std::array<unsigned, 8> kCells = {0400, 0100, 0004, 0001,
                                                     0200, 0040, 0010, 0002};
  const auto cells = std::span(kCells).last(neighbours);
  ReadBudget budget("the rule");
  DiagramBuilder builder(states, neighbours, budget);
  std::vector<std::uint32_t> by_centre;
  for (int centre = 0; centre < states; ++centre) {
    std::vector<std::unordered_map<Summary, std::uint32_t>> built(cells.size());
    const auto build = [&](const auto& self, std::size_t read, Summary summary) -> std::uint32_t {
      if (read == cells.size()) return decide(centre, summary);
      if (const auto found = built[read].find(summary); found != built[read].end()) {
        return found->second;
      }
      std::array<std::uint32_t, kMaxStates> values;
      for (int state = 0; state < states; ++state) {
        values[state] = self(self, read + 1, include(centre, summary, cells[read], state));
      }
      return built[read][summary] = builder.node(read + 1, std::span(values).first(states));
    };
    by_centre.push_back(build(build, 0, 0));
  }
  const std::uint32_t root = builder.node(0, by_centre);
  TreeTransition tree = std::move(builder).finish(root);
  tree.centre_first = true;
  return tree;
}

}  // namespace gladder::life
