#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

namespace gladder::life {

using StateSet = std::bitset<256>;

/// Leads from a cell to a neighbour.
struct Offset {
  int dx = 0;
  int dy = 0;

  friend bool operator==(Offset, Offset) = default;
};

/// A rule table as it is written. The first line that matches gives the new state, and without one
/// a cell keeps its state. Engines get this only where the table's diagram would be too large.
struct TableTransition {
  static constexpr int kMostFields = 10;
  static constexpr int kNoVariable = -1;

  /// The states that a field stands for.
  struct Choice {
    StateSet has;
    std::vector<std::uint8_t> in_order;
  };
  struct Symmetry {
    /// For each form: which of a line's neighbours stands at each of `places`.
    std::vector<std::vector<int>> forms;
    bool in_any_order = false;
  };
  /// Its fields are the centre, the neighbours and the result.
  struct Line {
    std::array<std::uint32_t, kMostFields> choices = {};
    /// Fields with the same number hold a variable that recurs, and so the same state. The line
    /// stands for each binding of those in turn, with variable 0 changing fastest.
    std::array<std::int16_t, kMostFields> variables = {};
    std::uint32_t symmetry = 0;
  };

  [[nodiscard]] std::size_t result_field() const { return places.size() + 1; }

  /// The neighbours that it looks at, in the order in which a diagram reads them.
  std::vector<Offset> places;
  std::vector<Choice> choices;
  std::vector<Symmetry> symmetries;
  std::vector<Line> lines;
  /// For the centre and each place, and for each state there, a bit for each line that may match.
  std::vector<std::uint64_t> candidates;
  int states = 2;
};

}  // namespace gladder::life
