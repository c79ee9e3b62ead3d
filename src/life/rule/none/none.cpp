#include "rule/none/none.h"

#include <numeric>
#include <vector>

#include "rule/diagram.h"
#include "rule/scanner.h"

namespace gladder::life {

std::optional<RuleDefinition> parse_none(std::string_view text) {
  if (lower_case(text) != "none") return std::nullopt;
  constexpr int kNeighbours = 4;
  ReadBudget budget("the rule");
  DiagramBuilder builder(kMaxStates, kNeighbours, budget);
  // The centre is read last, so each neighbour needs only one node.
  std::vector<std::uint32_t> values(kMaxStates);
  std::iota(values.begin(), values.end(), 0);
  for (int depth = kNeighbours; depth > 0; --depth) {
    values.assign(kMaxStates, builder.node(depth, values));
  }
  const std::uint32_t root = builder.node(0, values);
  RuleDefinition rule{"none", std::move(builder).finish(root)};
  rule.yields_to_file = true;
  return rule;
}

}  // namespace gladder::life
