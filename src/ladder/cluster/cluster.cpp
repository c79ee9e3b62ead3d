// Clustering without a graph.
//
// Under the directional method, a sequence's head is the first row from which a chain of absorbing
// leads to it. Above a count of 1, what absorbs a sequence has at least about twice its count. So
// the counts fall into *levels* (2, 3 to 4, 5 to 8 and so on), and a sequence can be absorbed only
// from a higher one. Taken from the top, each level just needs the first head among its neighbours
// above, whose heads are settled. Sequences of count 1 also absorb each other, as all do under the
// method of components; those are joined by union-find. Either way a pair is used and forgotten.

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

#include "cluster/assignments.h"
#include "cluster/near_search.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

using Pairs = std::span<const NearSearch::Pair>;
using Ids = std::span<const WordId>;

WordId load_shared(WordId& place) { return std::atomic_ref(place).load(std::memory_order_relaxed); }

void lower_to(WordId& place, WordId value) {
  WordId seen = load_shared(place);
  while (value < seen &&
         !std::atomic_ref(place).compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
}

/// Union-find that threads may share. A parent is never above its child, so no cycle can form.
class DisjointSets {
 public:
  DisjointSets(const WordGroup& group, const MemoryBudget& budget)
      : first_(group.first), memory_(budget) {
    memory_.resize(static_cast<double>(group.count * sizeof(WordId)), "clustering");
    parents_.resize(group.count);
    std::iota(parents_.begin(), parents_.end(), first_);
  }

  [[nodiscard]] WordId root_of(WordId id) {
    for (WordId parent = 0; (parent = load_shared(parents_[id - first_])) != id;) {
      const WordId above = load_shared(parents_[parent - first_]);
      std::atomic_ref(parents_[id - first_]).store(above, std::memory_order_relaxed);
      id = above;
    }
    return id;
  }

  void join(WordId a, WordId b) {
    while ((a = root_of(a)) != (b = root_of(b))) {
      WordId higher = std::max(a, b);
      if (std::atomic_ref(parents_[higher - first_])
              .compare_exchange_weak(higher, std::min(a, b), std::memory_order_relaxed))
        return;
    }
  }

 private:
  WordId first_;
  Reservation memory_;
  LargeVector<WordId> parents_;
};

std::uint64_t level_of(std::uint64_t count) {
  return count < 2 ? count : 1 + std::bit_width(count - 1);
}

/// Clusters the words of one length.
struct GroupClusterer {
  const WordGroup& group;
  std::size_t distance;
  NearSearch& search;
  const Context& context;
  /// For each word of the table, the first row that is known to absorb it.
  std::span<WordId> head_rows;

  [[nodiscard]] bool absorbs(WordId one, WordId other) const {
    return group.count_of(one) + 1 >= 2 * group.count_of(other);
  }

  void absorb_clique(Ids above, Ids level) const {
    const auto by_falling_count = [&](Ids ids) {
      std::vector<WordId> sorted(ids.begin(), ids.end());
      std::ranges::sort(sorted, std::greater(), [&](WordId id) { return group.count_of(id); });
      return sorted;
    };
    const std::vector<WordId> absorbers = by_falling_count(above);
    auto next = absorbers.begin();
    WordId first_head = kNoWord;
    for (const WordId id : by_falling_count(level)) {
      for (; next != absorbers.end() && absorbs(*next, id); ++next) {
        first_head = std::min(first_head, head_rows[*next]);
      }
      lower_to(head_rows[id], first_head);
    }
  }

  void absorb(KeyedWords::Run above, KeyedWords::Run level) const {
    const auto absorb_pairs = [&](Pairs pairs) {
      for (const auto [one, other] : pairs) {
        if (absorbs(one, other)) lower_to(head_rows[other], head_rows[one]);
      }
    };
    search.across(above, level, distance,
                  {absorb_pairs, [&](Ids a, Ids b) { absorb_clique(a, b); }});
  }

  /// Gives all words that are joined by neighbours the first head that any of them has.
  void join_neighbours(KeyedWords::Run words) const {
    DisjointSets sets(group, context.memory);
    const auto join_pairs = [&](Pairs pairs) {
      for (const auto [one, other] : pairs) sets.join(one, other);
    };
    const auto join_clique = [&](Ids clique, Ids) {
      for (const WordId id : clique) sets.join(clique.front(), id);
    };
    search.within(words, distance, {join_pairs, join_clique});
    for (WordId id = group.first; id < group.end(); ++id) {
      WordId& head = head_rows[sets.root_of(id)];
      head = std::min(head, head_rows[id]);
    }
    for (WordId id = group.first; id < group.end(); ++id)
      head_rows[id] = head_rows[sets.root_of(id)];
  }

  /// `ids` are in the order of the rows, and `share` is their part of the job.
  void run(const Alphabet& alphabet, Ids ids, ClusterMethod method, double share) const {
    KeyedWords words(alphabet, group, ids, context);
    if (method == ClusterMethod::components) {
      search.expect_share(share);
      return join_neighbours(words.all());
    }
    for (std::size_t start = 0, end = 0; start < ids.size(); start = end) {
      const std::uint64_t level = level_of(group.count_of(ids[start]));
      end = std::ranges::partition_point(
                ids, [&](WordId id) { return level_of(group.count_of(id)) >= level; }) -
            ids.begin();
      const bool is_mutual = level < 2;
      const double share_of_level = share * static_cast<double>(end - start) / group.count;
      search.expect_share(is_mutual ? share_of_level / 2 : share_of_level);
      absorb(words.run(0, start), words.run(start, end));
      if (is_mutual) join_neighbours(words.run(start, end));
    }
  }
};

/// The rows of each length together, in the place that the words of that length have in the table.
LargeVector<WordId> rows_by_length(const WordTable& table, Ids word_in_row) {
  std::vector<WordId> next;
  for (const WordGroup& group : table.groups) next.push_back(group.first);
  LargeVector<WordId> ids(table.size());
  for (const WordId id : word_in_row) ids[next[&table.group_of(id) - table.groups.data()]++] = id;
  return ids;
}

}  // namespace

ClusterMethod cluster_method_named(std::string_view name) {
  if (name == "directional") return ClusterMethod::directional;
  if (name == "components") return ClusterMethod::components;
  throw InputError(
      fmt::format("there is no method '{}'; choose directional or components", excerpt(name)));
}

Clusters cluster(const Lexicon& reads, const ClusterOptions& options, const Context& context) {
  NearSearch::require_distance(options.distance);
  const WordTable& table = table_of(reads);
  const auto result = std::make_shared<Assignments>(reads, reads, context);
  const Ids word_in_row = result->word_in_row;
  const std::span<WordId> heads = result->target_of_word;
  for (WordId row = 0; row < table.size(); ++row) heads[word_in_row[row]] = row;

  if (options.distance > 0) {
    Reservation memory(context.memory);
    memory.resize(static_cast<double>(table.size() * sizeof(WordId)), "clustering");
    const LargeVector<WordId> ids = rows_by_length(table, word_in_row);
    NearSearch search(table.size(), context);
    for (const WordGroup& group : table.groups) {
      GroupClusterer{group, options.distance, search, context, heads}.run(
          table.alphabet, std::span(ids).subspan(group.first, group.count), options.method,
          static_cast<double>(group.count) / table.size());
    }
  }

  std::size_t clusters = 0;
  for (WordId id = 0; id < table.size(); ++id) {
    heads[id] = word_in_row[heads[id]];
    clusters += heads[id] == id ? 1 : 0;
  }
  return {AssignedReads(result), result->total_reads, clusters};
}

Record Clusters::fields() const {
  return {{"sequences", rows.size()}, {"reads", reads}, {"clusters", clusters}};
}

}  // namespace gladder::ladder
