#include <fmt/format.h>

#include <climits>

#include "rule/diagram.h"
#include "rule/file/rule_file.h"
#include "rule/scanner.h"

namespace gladder::life {

TreeTransition parse_tree_section(LineReader lines) {
  std::map<std::string_view, std::string_view> settings;
  auto line = next_section_line(lines);
  for (; line && !is_digit(line->front()); line = next_section_line(lines)) {
    const auto words = split(*line, " \t=");
    if (words.size() != 2) lines.fail("expected a setting such as num_states=4");
    settings[words[0]] = words[1];
  }
  const int states = section_number(lines, settings["num_states"], "num_states", 2, kMaxStates);
  const int neighbours = section_number(lines, settings["num_neighbors"], "num_neighbors", 4, 8);
  const int count = section_number(lines, settings["num_nodes"], "num_nodes", 1, INT_MAX);
  if (neighbours % 4 != 0) lines.fail("num_neighbors must be 4 or 8");

  struct TreeNode {
    int height;
    std::uint32_t built;
  };
  std::vector<TreeNode> nodes;
  DiagramBuilder builder(states, neighbours, lines.budget());
  std::vector<std::uint32_t> values(states);
  for (; line; line = next_section_line(lines)) {
    const auto fields = split(*line);
    if (std::ssize(fields) != states + 1) {
      lines.fail(fmt::format("a node needs its depth and {} values", states));
    }
    const int height = section_number(lines, fields[0], "a node's depth", 1, neighbours + 1);
    for (int state = 0; state < states; ++state) {
      if (height == 1) {
        values[state] = section_number(lines, fields[state + 1], "a state", 0, states - 1);
        continue;
      }
      const int last = static_cast<int>(nodes.size()) - 1;
      const TreeNode child = nodes[section_number(lines, fields[state + 1], "a child", 0, last)];
      if (child.height != height - 1) lines.fail("a node's children must be one depth below it");
      values[state] = child.built;
    }
    nodes.push_back({height, builder.node(neighbours + 1 - height, values)});
  }
  if (std::ssize(nodes) != count) {
    lines.fail(fmt::format("the tree has {} nodes, but num_nodes is {}", nodes.size(), count));
  }
  if (nodes.back().height != neighbours + 1) {
    lines.fail(fmt::format("the last node is the root, so its depth must be {}", neighbours + 1));
  }
  return std::move(builder).finish(nodes.back().built);
}

}  // namespace gladder::life
