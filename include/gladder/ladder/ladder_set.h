#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/big_int.h"
#include "gladder/context.h"
#include "gladder/record.h"

namespace gladder::ladder {

class Lexicon;
class WordGraph;
struct Constraints;
struct LayeredGraph;

/// Words in order, both ends included; each is one move from the one before.
using Ladder = std::vector<std::string>;

/// Why there is no ladder.
enum class Obstacle {
  none,
  unlisted,       ///< The goal, or a word to pass through, is not in the list.
  lengths,        ///< The moves cannot turn one length into the other.
  no_neighbours,  ///< An end has no listed word next to it.
  separate,       ///< The ends lie in separate components.
  avoided,        ///< Every ladder uses a word that is to be avoided.
};

/// All shortest ladders between two words, in code-point order.
///
/// It holds their layered graph, never the ladders, so 2^75 of them cost a few kilobytes.
/// Immutable; copies share their data, and it may outlive the graph that it came from.
class LadderSet {
 public:
  class Iterator;

  /// One word of the layered graph.
  struct Node {
    std::string word;
    /// Where ladders go from here, as positions in the next layer.
    std::vector<std::size_t> next;
  };

  [[nodiscard]] const Lexicon& lexicon() const;
  /// The ends, as the lexicon spells them.
  [[nodiscard]] const std::string& from() const;
  [[nodiscard]] const std::string& to() const;

  [[nodiscard]] bool empty() const { return obstacle() != Obstacle::none; }
  [[nodiscard]] Obstacle obstacle() const;
  /// The obstacle in words, with near words for one that is unlisted. Empty if there is none.
  [[nodiscard]] std::string explanation() const;

  /// The number of moves in each ladder, or nullopt if there is no ladder.
  [[nodiscard]] std::optional<std::size_t> steps() const;
  /// The number of words in each ladder, or 0 if there is no ladder, as Word Ladder asks.
  [[nodiscard]] std::size_t length() const { return empty() ? 0 : *steps() + 1; }
  [[nodiscard]] BigInt count() const;
  /// `from`, `to`, `steps`, `count` and `length`.
  [[nodiscard]] Record fields() const;

  /// Lists the ladders lazily. Each costs only the words in which it differs from the last.
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

  /// The ladder that has `rank` others before it. Throws InputError if there is none.
  [[nodiscard]] Ladder at(const BigInt& rank) const;
  /// The inverse of `at`, or nullopt if `ladder` is not one of these.
  [[nodiscard]] std::optional<BigInt> rank_of(const Ladder& ladder) const;
  /// `draws` independent, uniform draws, the same on every machine. Empty if the set is.
  [[nodiscard]] std::vector<Ladder> sample(std::size_t draws, std::uint64_t seed) const;
  /// The first ladder with the greatest product of frequencies. Throws InputError if there is none.
  [[nodiscard]] Ladder best() const;
  /// The same among the ladders that have the most words of `common`.
  [[nodiscard]] Ladder best_with(const Lexicon& common) const;
  /// The second word of `best()`, or nullopt if there is no ladder or no step to take.
  [[nodiscard]] std::optional<std::string> hint() const;
  [[nodiscard]] std::optional<std::string> hint_with(const Lexicon& common) const;

  /// The words, the ends aside, that every ladder passes, in order.
  [[nodiscard]] std::vector<std::string> required_words() const;
  /// Layer i holds the words that some ladder reaches after i steps, in code-point order.
  [[nodiscard]] std::vector<std::vector<Node>> layers() const;

 private:
  friend LadderSet solve_within(const WordGraph& graph, std::string_view from, std::string_view to,
                                const Constraints& constraints, const Context& context);
  explicit LadderSet(std::shared_ptr<const LayeredGraph> graph) : graph_(std::move(graph)) {}

  std::shared_ptr<const LayeredGraph> graph_;
};

class LadderSet::Iterator {
 public:
  using value_type = Ladder;
  using difference_type = std::ptrdiff_t;

  [[nodiscard]] const Ladder& operator*() const { return ladder_; }
  Iterator& operator++();
  void operator++(int) { ++*this; }
  [[nodiscard]] bool operator==(std::default_sentinel_t) const { return ladder_.empty(); }

 private:
  friend LadderSet;

  void descend_from(std::size_t step, std::uint32_t node);

  std::shared_ptr<const LayeredGraph> graph_;
  std::vector<std::uint32_t> links_;  // The link that each step takes.
  Ladder ladder_;
};

}  // namespace gladder::ladder
