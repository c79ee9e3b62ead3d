#include "checkpoint/run_identity.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "pattern/tree.h"
#include "rule/definition.h"

namespace gladder::life {
namespace {

/// A round of SplitMix64. Unlike `mix` and `Node::hash`, it may never change.
std::uint64_t digest_with(std::uint64_t digest, std::uint64_t word) {
  digest = (digest ^ word) + 0x9e3779b97f4a7c15;
  digest = (digest ^ (digest >> 30)) * 0xbf58476d1ce4e5b9;
  digest = (digest ^ (digest >> 27)) * 0x94d049bb133111eb;
  return digest ^ (digest >> 31);
}

std::uint64_t digest_of_square(const NodePtr& node,
                               std::unordered_map<const Node*, std::uint64_t>& known) {
  if (!node) return 0;
  if (const auto found = known.find(node.get()); found != known.end()) return found->second;
  std::uint64_t digest = digest_with(0, node->level());
  if (node->is_leaf()) {
    for (const Plane& plane : node->planes()) {
      for (const std::uint32_t row : plane) digest = digest_with(digest, row);
    }
  } else {
    for (const NodePtr& part : node->quadrants())
      digest = digest_with(digest, digest_of_square(part, known));
  }
  if (node->is_shared()) known[node.get()] = digest;
  return digest;
}

std::string place_of(const Point& point) {
  return fmt::format("{},{}", point.x.to_string(), point.y.to_string());
}

std::string identity_of_cells(const Pattern& pattern) {
  const std::optional<Box> box = pattern.bounds();
  if (!box) return "no cells";
  // Cut from the bounding box, so that it does not matter how a reader laid out the tree.
  const Point corner{box->left, box->top};
  const NodePtr square =
      Tree::of(pattern).square(corner, level_for(std::max(box->width(), box->height())));
  std::unordered_map<const Node*, std::uint64_t> known;
  return fmt::format("{:016x} at {}", digest_of_square(square, known), place_of(corner));
}

std::string identity_of_rule_file(const Rule& rule) {
  std::uint64_t digest = 0;
  for (const unsigned char byte : RuleDefinition::of(rule).file_text)
    digest = digest_with(digest, byte);
  return fmt::format("{:016x}", digest);
}

std::string identity_of_grid(const Topology& grid) {
  if (grid.suffix().empty()) return "the plane";
  return grid.suffix() + (grid.is_literal() ? " as a board at " + place_of(grid.corner()) : "");
}

}  // namespace

std::map<std::string, std::string> identity_of_run(const Document& start, std::string_view job) {
  return {{"first generation", start.pattern.generation().to_string()},
          {"first pattern", identity_of_cells(start.pattern)},
          {"grid", identity_of_grid(start.topology)},
          {"kind of run", std::string(job)},
          {"rule", start.rule.name()},
          {"rule file", identity_of_rule_file(start.rule)}};
}

}  // namespace gladder::life
