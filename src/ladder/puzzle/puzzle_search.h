#pragma once

#include <cstdint>
#include <vector>

#include "gladder/ladder/puzzle.h"
#include "graph/distance_search.h"
#include "graph/graph_index.h"
#include "job.h"

namespace gladder::ladder {

/// What a word may be in a solution.
enum class Standing : std::uint8_t { barred, rare, familiar };

/// Finds all the puzzles that have one word, the *anchor*, at one end.
///
/// A search through the words that are not barred finds their routes, and one through the whole
/// list shows which of those cannot be beaten.
class PuzzleSearch {
 public:
  static constexpr double kBytesForEachWord = 32;

  /// `way` is forward if anchors are first words, and backward if they are goals.
  PuzzleSearch(const GraphIndex& index, const GraphPart& part, std::vector<Standing> standings,
               Direction way, const Report& report);

  [[nodiscard]] bool is_barred(Vertex vertex) const {
    return standings_[vertex] == Standing::barred;
  }

  /// The words that routes of up to `steps` steps lead to from `anchor`. What follows is about
  /// them.
  std::span<const Vertex> reach(Vertex anchor, std::uint32_t steps);
  [[nodiscard]] std::size_t par(Vertex end) const { return routes_search_.distance(end); }
  /// Drops those that the whole list joins to the anchor in fewer steps or, if they are to be
  /// `unique`, in a second way.
  void keep_unbeaten(std::vector<Vertex>& ends, bool unique);

  /// Counts the routes to `ends` and finds the best, for the next two functions.
  void trace(std::span<const Vertex> ends);
  [[nodiscard]] Difficulty difficulty(Vertex end) const;
  /// The route with the fewest rare words, from its first word to its goal.
  [[nodiscard]] Ladder solution(Vertex end) const;

 private:
  struct Routes {
    Vertex parent = 0;
    std::uint32_t count = 0;
    std::uint32_t rare_words = 0;  // Strictly between the anchor and here.
  };

  template <class Visit>
  void for_each_parent(Vertex vertex, Visit visit) const;
  [[nodiscard]] Routes routes_to(Vertex vertex) const;
  /// The ladders of `steps` steps from the anchor to `vertex` in the whole list, up to two.
  [[nodiscard]] std::uint8_t count_ways(Vertex vertex, std::size_t steps) const;
  void note_work();

  const GraphIndex& index_;
  const GraphPart& part_;
  std::vector<Standing> standings_;
  Direction way_;
  const Report& report_;
  DistanceSearch routes_search_;
  DistanceSearch whole_search_;
  std::span<const Vertex> reached_;
  std::vector<bool> is_on_a_route_;
  std::vector<Routes> routes_;
  std::vector<std::uint8_t> ways_;
  Vertex anchor_ = 0;
  Letters anchor_letters_;
  mutable Letters end_letters_;
  std::size_t work_ = 0;
};

}  // namespace gladder::ladder
