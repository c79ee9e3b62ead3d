#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "graph/adjacency.h"
#include "job.h"

namespace gladder::ladder {

/// The part of a ladder between two given words, which need not be listed.
struct Leg {
  /// Whether those words are neighbours.
  bool is_one_step = false;
  /// The words that can follow the one, and those that can come before the other.
  std::vector<Vertex> firsts;
  std::vector<Vertex> lasts;
};

/// Whether the legs may take at most `most_steps` together, sharing no word and using none that is
/// `taken`. False is certain and true is not, since the exact question is NP-hard.
/// Calls `report` before each of its searches.
[[nodiscard]] bool legs_may_fit(const Adjacency& adjacency, std::span<const Leg> legs,
                                const std::vector<bool>& taken, std::size_t most_steps,
                                const Report& report);

}  // namespace gladder::ladder
