#pragma once

#include <algorithm>
#include <atomic>
#include <numeric>

#include "large_vector.h"
#include "lexicon/word_table.h"

namespace gladder::ladder {

/// Union-find over the words of one length, which threads may share. A parent's id is never above
/// its child's, so no cycle can form.
class DisjointSets {
 public:
  DisjointSets(const WordGroup& group, const MemoryBudget& budget)
      : first_(group.first), memory_(budget) {
    memory_.resize(static_cast<double>(group.count * sizeof(WordId)), "clustering");
    parents_.resize(group.count);
    std::iota(parents_.begin(), parents_.end(), first_);
  }

  void join(WordId a, WordId b) {
    while ((a = root_of(a)) != (b = root_of(b))) {
      WordId higher = std::max(a, b);
      if (parent_of(higher).compare_exchange_weak(higher, std::min(a, b), kRelaxed)) return;
    }
  }

  /// Gives each word the least value that any of its set has. No thread may be joining.
  void share_least(std::span<WordId> values) const {
    const auto own = values.subspan(first_, parents_.size());
    for (std::size_t at = own.size(); at-- > 0;) {
      values[parents_[at]] = std::min(values[parents_[at]], own[at]);
    }
    for (std::size_t at = 0; at < own.size(); ++at) own[at] = values[parents_[at]];
  }

 private:
  static constexpr std::memory_order kRelaxed = std::memory_order_relaxed;

  [[nodiscard]] std::atomic_ref<WordId> parent_of(WordId id) {
    return std::atomic_ref(parents_[id - first_]);
  }

  /// Halves the path as it goes.
  [[nodiscard]] WordId root_of(WordId id) {
    for (WordId parent = 0; (parent = parent_of(id).load(kRelaxed)) != id;) {
      const WordId above = parent_of(parent).load(kRelaxed);
      parent_of(id).store(above, kRelaxed);
      id = above;
    }
    return id;
  }

  WordId first_;
  Reservation memory_;
  LargeVector<WordId> parents_;
};

}  // namespace gladder::ladder
