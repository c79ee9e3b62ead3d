#pragma once

#include <cstdint>
#include <vector>

#include "census/shape_finder.h"

namespace gladder::life {

/// Counts the objects in a universe that has settled.
///
/// The envelope, which is the cells that are ever live, falls into clusters too far apart to share
/// a neighbour. Nearly every cluster is one that the cache knows.
class AshCounter {
 public:
  AshCounter(PatternRunner& runner, ShapeFinder& shapes);

  /// Runs the universe through an even period. Returns false if it does not recur within `period`
  /// after all; and otherwise leaves it as it was.
  bool count(SoupUniverse& universe, std::int64_t period, std::vector<std::uint32_t>& objects);

 private:
  /// A bit for each cell of a universe.
  class Bitmap {
   public:
    Bitmap();
    void flip(PackedCell cell);
    void set(PackedCell cell);
    [[nodiscard]] bool has(PackedCell cell) const;
    /// Clears the 5×5 square around a cell, and adds what was set in it to `found`.
    void take_around(PackedCell cell, std::vector<PackedCell>& found);

   private:
    std::vector<std::uint64_t> words_;
  };

  void add_to_envelope(SoupUniverse& universe, std::vector<PackedCell>& phase,
                       std::vector<State>& states);
  bool trace_envelope(SoupUniverse& universe, std::int64_t period);

  PatternRunner& runner_;
  ShapeFinder& shapes_;
  std::vector<PackedCell> first_phase_;
  std::vector<PackedCell> phase_;
  /// Both are empty under a rule of two states.
  std::vector<State> first_states_;
  std::vector<State> states_;
  std::vector<PackedCell> open_;
  std::vector<PackedCell> cluster_;
  /// Both are empty between calls.
  Bitmap envelope_;
  Bitmap in_first_phase_;
};

}  // namespace gladder::life
