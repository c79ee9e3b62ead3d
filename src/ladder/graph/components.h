#pragma once

#include <vector>

#include "graph/graph_index.h"

namespace gladder::ladder {

struct Component {
  const GraphPart* part;
  Vertex first;  // Its lowest vertex.
  WordId size;
};

/// Throws InputError if some move has no inverse.
void require_undirected(const Moves& moves);

/// All components, the largest first, and otherwise in the lexicon's order.
[[nodiscard]] std::vector<Component> find_components(const GraphIndex& index,
                                                     const Context& context);

}  // namespace gladder::ladder
