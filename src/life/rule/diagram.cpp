#include "rule/diagram.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "gladder/error.h"
#include "mix.h"

namespace gladder::life {

std::size_t IdListHash::operator()(std::span<const std::uint32_t> ids) const {
  std::uint64_t hash = ids.size();
  for (const std::uint32_t id : ids) hash = mix(hash, id);
  return hash;
}

std::span<const TreeTransition::Offset> TreeTransition::order() const {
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
    int states, const std::function<unsigned(unsigned summary, unsigned cell, int state)>& include,
    const std::function<int(unsigned summary, int centre)>& decide) {
  // NW NE SW SE N W E S.
  static constexpr std::array<unsigned, 8> kCells = {0400, 0100, 0004, 0001,
                                                     0200, 0040, 0010, 0002};
  ReadBudget budget("the rule");
  DiagramBuilder builder(states, 8, budget);
  std::map<std::pair<std::size_t, unsigned>, std::uint32_t> built;
  const auto build = [&](const auto& self, std::size_t depth, unsigned summary) -> std::uint32_t {
    if (const auto found = built.find({depth, summary}); found != built.end()) return found->second;
    std::vector<std::uint32_t> values(states);
    for (int state = 0; state < states; ++state) {
      values[state] = depth == kCells.size()
                          ? decide(summary, state)
                          : self(self, depth + 1, include(summary, kCells[depth], state));
    }
    return built[{depth, summary}] = builder.node(depth, values);
  };
  const std::uint32_t root = build(build, 0, 0);
  return std::move(builder).finish(root);
}

}  // namespace gladder::life
