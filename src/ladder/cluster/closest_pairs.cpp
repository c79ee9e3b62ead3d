// The least Hamming distance within a list. The graph's index has the pairs at distance 1. Beyond
// that, searches reach ever farther until one finds a pair, and then all pairs are compared.

#include <algorithm>
#include <mutex>
#include <set>

#include "cluster/near_search.h"
#include "gladder/ladder/statistics.h"
#include "graph/graph_index.h"
#include "job.h"

namespace gladder::ladder {
namespace {

/// Counts the closest pairs that it is shown, and keeps the first of them.
struct ClosestSoFar {
  void add(std::size_t apart, WordId one, WordId other) {
    if (apart > distance) return;
    if (apart < distance) *this = {apart};
    ++count;
    const std::pair<WordId, WordId> pair = std::minmax(one, other);
    if (pairs.size() < ClosestPairs::kMaxPairs) {
      pairs.insert(pair);
    } else if (pair < *pairs.rbegin()) {
      pairs.erase(std::prev(pairs.end()));
      pairs.insert(pair);
    }
  }

  std::size_t distance = SIZE_MAX;
  std::uint64_t count = 0;
  std::set<std::pair<WordId, WordId>> pairs = {};
};

ClosestSoFar find_clashes(const WordTable& table) {
  ClosestSoFar closest;
  for (const std::string& key : table.clashes) {
    if (const WordId id = table.find(key); id != kNoWord) closest.add(0, id, id);
  }
  return closest;
}

ClosestSoFar find_one_apart(const WordGraph& graph, const Context& context) {
  const Moves moves = graph.moves();
  const bool only_changes = moves.change && !moves.insert && !moves.remove && !moves.anagram;
  const WordGraph changes = only_changes ? graph : WordGraph(graph.lexicon());
  ClosestSoFar closest;
  std::uint64_t ends = 0;
  for (const GraphPart& part : index_of(changes).parts) {
    const Adjacency& adjacency = part.adjacency(context);
    for (Vertex vertex = 0; vertex < part.size(); ++vertex) {
      ends += adjacency.degree(vertex);
      if (closest.count >= ClosestPairs::kMaxPairs) continue;
      adjacency.for_each_neighbour(vertex, kForward, [&](Vertex next) {
        if (next > vertex) closest.add(1, part.first() + vertex, part.first() + next);
      });
    }
  }
  closest.count = ends / 2;
  return closest;
}

ClosestSoFar find_within(std::size_t most, const WordTable& table, const Context& context) {
  ClosestSoFar closest;
  std::mutex turn;
  NearSearch search(table.size(), context);
  for (const WordGroup& group : table.groups) {
    KeyedWords words(table.alphabet, group, context);
    const auto add = [&](std::span<const NearSearch::Pair> pairs) {
      const std::scoped_lock lock(turn);
      for (const auto [one, other] : pairs) {
        closest.add(letters_between(group.limbs_of(one), group.limbs_of(other), group.stride,
                                    words.letters(), most),
                    one, other);
      }
    };
    search.expect_share(static_cast<double>(group.count) / table.size());
    search.within(words.all(), std::min(most, closest.distance), {add});
  }
  return closest;
}

bool is_too_large_to_compare(const WordTable& table) {
  constexpr double kMostLimbPairs = 1e9;
  double limb_pairs = 0;
  for (const WordGroup& group : table.groups) {
    limb_pairs += 0.5 * group.count * (group.count - 1) * static_cast<double>(group.stride);
  }
  return limb_pairs > kMostLimbPairs;
}

ClosestSoFar compare_all_pairs(const WordTable& table, const Context& context) {
  ClosestSoFar closest;
  const KeyFields letters(table.alphabet.bits(), table.alphabet.letters_per_limb());
  for (const WordGroup& group : table.groups) {
    for (WordId one = group.first; one < group.end(); ++one) {
      report_to(context, static_cast<double>(one) / table.size());
      for (WordId other = one + 1; other < group.end(); ++other) {
        closest.add(letters_between(group.limbs_of(one), group.limbs_of(other), group.stride,
                                    letters, closest.distance),
                    one, other);
      }
    }
  }
  return closest;
}

}  // namespace

ClosestPairs closest_pairs(const WordGraph& graph, const Context& context) {
  const Context job = with_rising_progress(context);
  report_to(job, 0);
  const WordTable& table = table_of(graph.lexicon());
  ClosestSoFar closest = find_clashes(table);
  if (closest.count == 0) closest = find_one_apart(graph, job);
  for (const std::size_t most : {std::size_t{2}, std::size_t{4}, NearSearch::kMostDistance}) {
    if (closest.count == 0) closest = find_within(most, table, job);
  }
  ClosestPairs result;
  if (closest.count == 0 && is_too_large_to_compare(table)) {
    result.more_than = NearSearch::kMostDistance;
  } else if (closest.count == 0) {
    closest = compare_all_pairs(table, job);
  }

  for (const Skipped& skipped : table.skipped) {
    if (skipped.reason == Skipped::Reason::duplicate) result.duplicates = skipped.count;
  }
  result.pair_count = closest.count;
  if (closest.count > 0) result.distance = closest.distance;
  for (const auto& [one, other] : closest.pairs) {
    result.pairs.emplace_back(table.shown(one), table.shown(other));
  }
  return result;
}

}  // namespace gladder::ladder
