#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gladder/ladder/ladder_set.h"
#include "gladder/ladder/lexicon.h"

namespace gladder::ladder {

/// What a LadderSet holds. Nodes lie layer by layer, in code-point order within each, and a node's
/// links are in that order too. Node 0 is the start, the last is the goal, and every node is on a
/// ladder, so walking the links never meets a dead end.
struct LayeredGraph {
  struct Node {
    std::string word;
    std::uint32_t first_link = 0;
    std::uint32_t end_link = 0;
    BigInt ladders = 0;  // From here to the goal.
  };

  explicit LayeredGraph(Lexicon words) : lexicon(std::move(words)) {}

  [[nodiscard]] std::span<const std::uint32_t> successors(std::uint32_t node) const {
    return {links.data() + nodes[node].first_link, links.data() + nodes[node].end_link};
  }

  Lexicon lexicon;
  std::string from;
  std::string to;
  std::vector<Node> nodes;
  std::vector<std::uint32_t> links;         // The nodes that they lead to.
  std::vector<std::uint32_t> layer_starts;  // The first node of each layer.

  Obstacle obstacle = Obstacle::none;
  /// The key of the word that is in the way, or of the two that cannot be joined.
  std::vector<std::string> culprits;
};

}  // namespace gladder::ladder
