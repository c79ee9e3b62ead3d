#pragma once

// Joining the cells of lists that lie near each other.

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "objects/cell_list.h"

namespace gladder::life {

/// Numbered things, in sets that can be joined (union-find).
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : leaders_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  /// The lowest number in the set.
  std::size_t leader(std::size_t number) {
    while (leaders_[number] != number) number = leaders_[number] = leaders_[leaders_[number]];
    return number;
  }
  void join(std::size_t a, std::size_t b) {
    a = leader(a);
    b = leader(b);
    leaders_[std::max(a, b)] = std::min(a, b);
  }

  /// For each thing, the number of its set. Sets are numbered from 0, in the order of their
  /// leaders.
  [[nodiscard]] std::vector<std::size_t> labels() && {
    std::vector<std::size_t> labels = std::move(leaders_);
    std::size_t count = 0;
    for (std::size_t i = 0; i < labels.size(); ++i)
      labels[i] = labels[i] == i ? count++ : labels[labels[i]];
    return labels;
  }

 private:
  std::vector<std::size_t> leaders_;
};

/// Calls `visit(i, j, offset)` wherever `to[j]` is within `distance` of `from[i]` along both axes.
/// If the two are the same list, each pair comes once.
template <class Visit>
void for_each_near_pair(PatternRunner& runner, const Cells& from, const Cells& to,
                        std::int64_t distance, Visit visit) {
  const bool is_one_list = &from == &to;
  for (std::int64_t dy = is_one_list ? 0 : -distance; dy <= distance; ++dy) {
    const std::int64_t least_dx = is_one_list && dy == 0 ? 1 : -distance;
    // Both lists are in reading order, so the start of the search only moves forward.
    std::size_t first = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
      if (i % 4096 == 4095) runner.check_in();
      const std::int64_t x = from[i].x;
      const std::int64_t y = from[i].y + dy;
      while (first < to.size() && std::pair(to[first].y, to[first].x) < std::pair(y, x + least_dx))
        ++first;
      for (std::size_t j = first; j < to.size() && to[j].y == y && to[j].x <= x + distance; ++j)
        visit(i, j, Position{to[j].x - x, dy});
    }
  }
}

/// A cluster is the cells that are joined by sharing neighbours. They come in reading order.
[[nodiscard]] std::vector<Cells> clusters_of(PatternRunner& runner, const Cells& cells);

}  // namespace gladder::life
