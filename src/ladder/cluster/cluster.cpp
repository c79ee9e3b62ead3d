// Clustering without a graph.
//
// Under the directional method, a sequence's head is the first row from which a chain of absorbing
// leads to it. Above a count of 1, what absorbs a sequence has at least about twice its count. So
// the counts fall into *levels* (2, 3 to 4, 5 to 8 and so on), and a sequence can be absorbed only
// from a higher one. Taken from the top, each level just needs the first head among its neighbours
// above, whose heads are settled. Sequences of count 1 also absorb each other, as all do under the
// method of components; those are joined by union-find. Either way a pair is used and forgotten.
//
// That takes a search for each level. Where pairs are few, it is quicker to hold those of one
// search.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "cluster/assignments.h"
#include "cluster/disjoint_sets.h"
#include "cluster/near_search.h"
#include "job.h"
#include "lexicon/radix_sort.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

using Pairs = std::span<const NearSearch::Pair>;
using Ids = std::span<const WordId>;

void lower_to(WordId& place, WordId value) {
  const std::atomic_ref shared(place);
  WordId seen = shared.load(std::memory_order_relaxed);
  while (value < seen && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
}

constexpr unsigned kLowestOneWayLevel = 2;

/// Counts of 0, 1, 2, 3 to 4 and 5 to 8 have the levels 0 to 4.
unsigned level_of(std::uint64_t count) { return std::bit_width(2 * count - (count > 0 ? 1 : 0)); }

/// Clusters the words of one length.
struct GroupClusterer {
  const Alphabet& alphabet;
  const WordGroup& group;
  std::size_t distance;
  NearSearch& search;
  const Context& context;
  /// For each word of the table, the first row that is known to absorb it.
  std::span<WordId> head_rows;
  double share;  // Of the job.

  [[nodiscard]] bool absorbs(WordId one, WordId other) const {
    return group.count_of(one) + 1 >= 2 * group.count_of(other);
  }

  [[gnu::always_inline]] void prefetch_counts(Pairs pairs) const {
    for (const auto [one, other] : pairs) {
      group.prefetch_count(one);
      group.prefetch_count(other);
    }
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
      prefetch_counts(pairs);
      for (const auto [one, other] : pairs) {
        lower_to(head_rows[other], absorbs(one, other) ? head_rows[one] : kNoWord);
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
    sets.share_least(head_rows);
  }

  void by_components() const {
    search.expect_share(share);
    join_neighbours(KeyedWords(alphabet, group, context).all());
  }

  /// `ids` are in the order of the rows.
  void level_by_level(Ids ids) const {
    KeyedWords words(alphabet, group, context, ids);
    for (std::size_t start = 0, end = 0; start < ids.size(); start = end) {
      const unsigned level = level_of(group.count_of(ids[start]));
      const auto is_reached = [&](WordId id) { return level_of(group.count_of(id)) >= level; };
      end = std::ranges::partition_point(ids, is_reached) - ids.begin();
      const bool is_mutual = level < kLowestOneWayLevel;
      const double share_of_level = share * static_cast<double>(end - start) / group.count;
      search.expect_share(is_mutual ? share_of_level / 2 : share_of_level);
      absorb(words.run(0, start), words.run(start, end));
      if (is_mutual) join_neighbours(words.run(start, end));
    }
  }

  /// Returns false, with no head changed, if there are too many pairs to hold.
  [[nodiscard]] bool by_held_pairs() const {
    struct Absorbing {
      WordId one;
      WordId other;
      std::uint32_t level;  // Of `other`.
    };
    const std::size_t most = group.count;
    Reservation memory(context.memory);
    memory.resize(static_cast<double>(2 * most * sizeof(Absorbing)), "clustering");
    LargeVector<Absorbing> held(most);
    std::atomic<std::size_t> found = 0;
    DisjointSets sets(group, context.memory);
    const auto hold = [&](Pairs pairs) {
      prefetch_counts(pairs);
      // Which way a pair goes is unpredictable, so they are sorted out without a branch.
      std::array<Absorbing, NearSearch::kPairsInABatch> one_way;
      std::array<NearSearch::Pair, NearSearch::kPairsInABatch> mutual;
      std::size_t one_ways = 0;
      std::size_t mutuals = 0;
      for (const auto [a, b] : pairs) {
        const bool forth = absorbs(a, b);
        const bool back = absorbs(b, a);
        const std::array ends = {a, b};
        one_way[one_ways] = {ends[!forth], ends[forth], level_of(group.count_of(ends[forth]))};
        mutual[mutuals] = {a, b};
        one_ways += forth != back;
        mutuals += forth & back;
      }
      for (const auto [a, b] : std::span(mutual).first(mutuals)) sets.join(a, b);
      const std::size_t place = found.fetch_add(one_ways);
      if (place + one_ways <= most) std::copy_n(one_way.begin(), one_ways, held.data() + place);
    };
    const auto overflow = [&](Ids, Ids) { found += most + 1; };  // A clique has too many pairs.
    search.expect_share(0);                                      // It is quick, and may be in vain.
    search.within(KeyedWords(alphabet, group, context).all(), distance, {hold, overflow});
    if (found > most) return false;

    LargeVector<Absorbing> sorted(found);
    const auto ends = distribute_by_byte(std::span(held).first(found), sorted.data(), 0,
                                         [](const Absorbing& pair) { return pair.level; });
    for (unsigned level = level_of(kTooManyReads) + 1; level-- > 0;) {
      for (std::size_t at = level > 0 ? ends[level - 1] : 0; at < ends[level]; ++at) {
        WordId& head = head_rows[sorted[at].other];
        head = std::min(head, head_rows[sorted[at].one]);
      }
      if (level < kLowestOneWayLevel) sets.share_least(head_rows);
    }
    return true;
  }
};

/// The rows of each length together, in the place that the words of that length have in the table.
LargeVector<WordId> rows_by_length(const WordTable& table, Ids word_in_row) {
  std::vector<WordId> next(table.groups.size());
  std::ranges::transform(table.groups, next.begin(), &WordGroup::first);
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
  const Context job = with_rising_progress(context);
  NearSearch::require_distance(options.distance);
  const WordTable& table = table_of(reads);
  const auto result = std::make_shared<Assignments>(reads, reads, job);
  const Ids word_in_row = result->word_in_row;
  const std::span<WordId> heads = result->target_of_word;
  for (WordId row = 0; row < table.size(); ++row) heads[word_in_row[row]] = row;

  NearSearch search(table.size(), job);
  Reservation memory(job.memory);
  LargeVector<WordId> ids;
  for (const WordGroup& group : table.groups) {
    if (options.distance == 0 || group.count < 2) continue;
    const double share = static_cast<double>(group.count) / table.size();
    const GroupClusterer clusterer{table.alphabet, group, options.distance, search, job,
                                   heads,          share};
    if (options.method == ClusterMethod::components) {
      clusterer.by_components();
    } else if (options.distance > 1 || !clusterer.by_held_pairs()) {
      memory.resize(static_cast<double>(table.size() * sizeof(WordId)), "clustering");
      if (ids.empty()) ids = rows_by_length(table, word_in_row);
      clusterer.level_by_level(std::span(ids).subspan(group.first, group.count));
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
