#pragma once

// These treat a graph as undirected, so they throw InputError if its moves can insert a letter but
// not delete one, or the reverse.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gladder/context.h"
#include "gladder/ladder/solve.h"
#include "gladder/ladder/word_graph.h"
#include "gladder/progress.h"

namespace gladder::ladder {

struct Statistics {
  std::size_t words = 0;
  std::uint64_t edges = 0;
  std::size_t components = 0;
  std::size_t isolated = 0;
  std::size_t largest_component = 0;
  /// `degrees[d]` words have d neighbours.
  std::vector<std::size_t> degrees;
  /// The first word with the most neighbours.
  std::string best_connected;
};

[[nodiscard]] Statistics statistics_within(const WordGraph& graph, const Context& context);
[[nodiscard]] Statistics statistics(const WordGraph& graph);

struct Diameter {
  static constexpr std::size_t kMaxPairs = 1000;

  /// The most steps that any shortest ladder has.
  std::size_t steps = 0;
  /// How many unordered pairs of different words are that far apart.
  std::uint64_t pair_count = 0;
  /// Those pairs in order, or `kMaxPairs` of them.
  std::vector<WordPair> pairs;
};

/// The exact diameter, the greatest over all components.
[[nodiscard]] Diameter diameter_within(const WordGraph& graph, const Context& context);
/// 0 `threads` means one for each core.
[[nodiscard]] Diameter diameter(const WordGraph& graph, int threads = 0,
                                const Progress& progress = {});

/// The words of one length that differ in the fewest letters, whatever the graph's moves.
struct ClosestPairs {
  static constexpr std::size_t kMaxPairs = 1000;

  /// Their Hamming distance. It is 0 where a sample sheet gives two samples one barcode, and
  /// nullopt if no two words have one length, or if `more_than` is set.
  std::optional<std::size_t> distance = {};
  /// Set if no pair is within this distance, and the list is too long for all to be compared.
  std::optional<std::size_t> more_than = {};
  std::uint64_t pair_count = 0;
  /// The first `kMaxPairs` of them, in the lexicon's order.
  std::vector<WordPair> pairs = {};
  /// The entries that repeat an earlier one. Outside a sample sheet they make no pair.
  std::size_t duplicates = 0;

  [[nodiscard]] Record fields() const;
};

[[nodiscard]] ClosestPairs closest_pairs(const WordGraph& graph, const Context& context = {});

/// The figures of a graph, with those of its diameter if that was sought.
[[nodiscard]] Record fields_of(const Statistics& totals, const std::optional<Diameter>& diameter);

/// Calls `visit` with the words of each component, the largest component first.
void for_each_component(const WordGraph& graph,
                        const std::function<void(const std::vector<std::string>&)>& visit);

/// Calls `visit` once for each pair of neighbours, in the lexicon's order.
void for_each_edge(const WordGraph& graph,
                   const std::function<void(const std::string&, const std::string&)>& visit);

}  // namespace gladder::ladder
