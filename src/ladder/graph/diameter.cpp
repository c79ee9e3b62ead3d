// The exact diameter, and every pair that reaches it, without a search from every word.
//
// A word is "open" while it might end a pair that is not yet counted and is at least as far apart
// as the record. A search from s counts the pairs of s and closes it. If the farthest open word is
// at distance f from s, no open word is farther than d(s,v) + f from v, so each v for which that
// falls short of the record closes too. Searching by turns from the rim and from the centre closes
// a graph of real words in a few dozen searches (the bounds are after Takes and Kosters).
//
// In a regular graph, such as dense DNA, that closes little. What stays open is then searched 64
// words at a time on all threads, from the rim inward, until the rest are too near the centre.

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "gladder/ladder/statistics.h"
#include "graph/components.h"
#include "graph/distance_search.h"
#include "graph/multi_search.h"
#include "job.h"
#include "threads.h"

namespace gladder::ladder {
namespace {

/// The farthest pairs so far.
struct FarthestPairs {
  std::uint32_t steps = 1;
  std::uint64_t count = 0;
  std::vector<std::pair<WordId, WordId>> pairs;

  /// Returns whether pairs at `distance` belong in the record, which they may have reset.
  bool admit(std::uint32_t distance) {
    if (distance > steps) *this = {distance, 0, {}};
    return distance == steps;
  }
  [[nodiscard]] bool is_full() const { return pairs.size() == Diameter::kMaxPairs; }
  void keep(WordId a, WordId b) {
    if (!is_full()) pairs.emplace_back(std::minmax(a, b));
  }
  void merge(const FarthestPairs& other) {
    if (!admit(other.steps)) return;
    count += other.count;
    for (const auto& [a, b] : other.pairs) keep(a, b);
  }
};

class DiameterSearch {
 public:
  DiameterSearch(const GraphPart& part, Threads& threads, FarthestPairs& record,
                 std::function<void(double)> report)
      : part_(part),
        threads_(threads),
        record_(record),
        report_(std::move(report)),
        search_(part.adjacency()),
        multi_searches_(threads.count()),
        lower_bounds_(part.size()) {}

  void search_component(Vertex first) {
    const std::span<const Vertex> reached = search_.run(first);
    component_.assign(reached.begin(), reached.end());
    open_.clear();
    for (const Vertex vertex : component_) open_.push_back({vertex, UINT32_MAX, 0});
    centre_reach_ = UINT32_MAX;

    // Plain searches go on only while they close words faster than a MultiSearch of 64 would.
    constexpr std::size_t kSearchesInRound = 16;
    constexpr std::size_t kClosedByGoodRound = 128;
    absorb(first);
    for (std::size_t before = SIZE_MAX; before - open_.size() >= kClosedByGoodRound;) {
      before = open_.size();
      for (std::size_t turn = 0; turn < kSearchesInRound && open_.size() > 1; ++turn) {
        report_(0);
        const Vertex source = turn % 2 == 0 ? most_remote() : most_central();
        search_.run(source);
        absorb(source);
      }
    }
    if (open_.size() > 1) sweep_open_words();
  }

 private:
  struct OpenWord {
    Vertex vertex;
    std::uint32_t upper_bound;  // On its distance from any open word.
    std::uint32_t from_centre;
  };

  [[nodiscard]] Vertex most_remote() const {
    return std::ranges::max(open_, {}, &OpenWord::upper_bound).vertex;
  }

  [[nodiscard]] Vertex most_central() const {
    return std::ranges::min(component_, {}, [&](Vertex vertex) { return lower_bounds_[vertex]; });
  }

  /// Learns all that the search just run from `source` shows.
  void absorb(Vertex source) {
    const bool was_open =
        std::erase_if(open_, [&](const OpenWord& word) { return word.vertex == source; }) > 0;
    std::uint32_t reach = 0;
    for (const OpenWord& word : open_) reach = std::max(reach, search_.distance(word.vertex));
    const bool counts = was_open && record_.admit(reach);
    const bool is_centre = reach < centre_reach_;
    if (is_centre) centre_reach_ = reach;

    for (OpenWord& word : open_) {
      const std::uint32_t distance = search_.distance(word.vertex);
      if (counts && distance == reach) {
        ++record_.count;
        record_.keep(part_.first() + source, part_.first() + word.vertex);
      }
      word.upper_bound = std::min(word.upper_bound, distance + reach);
      if (is_centre) word.from_centre = distance;
    }
    std::erase_if(open_, [&](const OpenWord& word) { return word.upper_bound < record_.steps; });

    // These only guide the choice of a centre, so they need not stay true as words close.
    for (const Vertex vertex : component_) {
      const std::uint32_t distance = search_.distance(vertex);
      const std::uint32_t bound = std::max(distance, reach - std::min(reach, distance));
      lower_bounds_[vertex] = std::max(lower_bounds_[vertex], bound);
    }
    lower_bounds_[source] = UINT32_MAX;
  }

  void sweep_open_words() {
    std::ranges::stable_sort(open_, std::greater(), &OpenWord::from_centre);
    std::vector<Vertex> sources;
    turns_.resize(part_.size());
    for (const OpenWord& word : open_) {
      turns_[word.vertex] = sources.size();
      sources.push_back(word.vertex);
    }

    for (std::size_t next = 0;;) {
      // Two words that are both within half the record of the centre cannot reach the record.
      const auto is_outer = [&](const OpenWord& w) { return 2 * w.from_centre >= record_.steps; };
      const std::size_t end = std::ranges::partition_point(open_, is_outer) - open_.begin();
      if (next >= end) return;
      report_(static_cast<double>(next) / static_cast<double>(end));
      const std::size_t batches = (end - next - 1) / MultiSearch::kSources + 1;
      std::vector<FarthestPairs> found(std::min<std::size_t>(batches, threads_.count()));
      threads_.for_each(found.size(), [&](std::size_t batch, int worker) {
        found[batch] = search_batch(sources, next + batch * MultiSearch::kSources, worker);
      });
      for (const FarthestPairs& record : found) record_.merge(record);
      next += found.size() * MultiSearch::kSources;
    }
  }

  /// Finds the farthest pairs of one batch of sources with the words whose turn comes later.
  FarthestPairs search_batch(std::span<const Vertex> sources, std::size_t start, int worker) {
    sources = sources.subspan(start, std::min(MultiSearch::kSources, sources.size() - start));
    std::optional<MultiSearch>& search = multi_searches_[worker];
    if (!search) search.emplace(part_.adjacency());
    FarthestPairs found{record_.steps, 0, {}};
    const auto visit = [&](std::uint32_t distance, Vertex vertex, MultiSearch::Sources wave) {
      if (turns_[vertex] <= start) return;  // A closed word's turn is 0.
      const std::size_t earlier = turns_[vertex] - start;
      if (earlier < MultiSearch::kSources) wave &= (MultiSearch::Sources{1} << earlier) - 1;
      if (wave == 0 || !found.admit(distance)) return;
      found.count += std::popcount(wave);
      for (; wave != 0 && !found.is_full(); wave &= wave - 1) {
        found.keep(part_.first() + sources[std::countr_zero(wave)], part_.first() + vertex);
      }
    };
    search->run(sources, component_, record_.steps, visit);
    return found;
  }

  const GraphPart& part_;
  Threads& threads_;
  FarthestPairs& record_;
  std::function<void(double)> report_;
  DistanceSearch search_;
  std::vector<std::optional<MultiSearch>> multi_searches_;
  std::vector<std::uint32_t> lower_bounds_;
  std::vector<std::uint32_t> turns_;
  std::vector<Vertex> component_;
  std::vector<OpenWord> open_;
  std::uint32_t centre_reach_ = 0;
};

}  // namespace

Diameter diameter(const WordGraph& graph, int threads, const Progress& progress) {
  return diameter_within(graph, Context{.threads = threads, .progress = progress});
}

Diameter diameter_within(const WordGraph& graph, const Context& context) {
  const GraphIndex& index = index_of(graph);
  const std::vector<Component> components = find_components(index, context);
  Threads pool(context.threads);
  FarthestPairs record;
  double done = 0;
  const auto report = [&](double share) {
    done = std::max(done, share);
    report_to(context, done);
  };

  std::map<const GraphPart*, DiameterSearch> searches;
  for (const auto& [part, first, size] : components) {
    if (size <= record.steps) break;
    searches.try_emplace(part, *part, pool, record, report).first->second.search_component(first);
  }

  Diameter result{record.count > 0 ? record.steps : 0, record.count, {}};
  std::ranges::sort(record.pairs);
  for (const auto& [a, b] : record.pairs) {
    result.pairs.emplace_back(index.table.shown(a), index.table.shown(b));
  }
  return result;
}

}  // namespace gladder::ladder
