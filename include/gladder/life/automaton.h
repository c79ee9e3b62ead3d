#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/life/rule.h"
#include "gladder/life/topology.h"

namespace gladder::life {

/// One of the eight ways to turn or mirror the grid: first swap x and y, and then negate either.
struct Isometry {
  bool swaps_axes = false;
  bool negates_x = false;
  bool negates_y = false;

  friend bool operator==(const Isometry&, const Isometry&) = default;
};

/// What a rule makes of empty space.
enum class Background { dead, live, alternating };

/// A rule and a grid that are known to suit each other: an immutable value, cheap to copy.
///
/// It says all that code outside the engines needs to know about how cells behave.
class Automaton {
 public:
  /// Conway's Life on the plane.
  Automaton() = default;
  /// Throws InputError, with the remedy, if the rule cannot run on the grid.
  explicit Automaton(Rule rule, Topology topology = {});
  /// Reads the path of a `.rule` file, or else a rule as `Rule::parse` does and any grid suffix:
  /// "HighLife:T64,64". As in Golly, a side under twice the rule's range is raised to that.
  /// Throws InputError.
  [[nodiscard]] static Automaton parse(std::string_view text,
                                       const std::vector<std::filesystem::path>& folders = {});

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] const Topology& topology() const { return topology_; }
  /// The rule's canonical spelling, with the grid's suffix unless the grid is a board.
  [[nodiscard]] std::string name() const;

  [[nodiscard]] int states() const { return rule_.states(); }
  /// How many cells away, along either axis, a cell can see.
  [[nodiscard]] int reach() const;
  /// Whether the cells are best drawn as hexagons, each row half a cell left of the one above. A
  /// cell then touches all its neighbours on the square grid but those to the NE and the SW.
  [[nodiscard]] bool is_hexagonal() const;
  /// The isometries that the rule is known to respect, the identity first. A table has only that.
  [[nodiscard]] std::vector<Isometry> symmetries() const;
  /// A pattern runs the same if it starts so many generations later, or so many cells further along
  /// an axis.
  [[nodiscard]] int period_in_time() const;
  [[nodiscard]] int period_in_space() const;

  [[nodiscard]] Background background() const;
  /// Whether dead cells of a pattern come alive with nothing near them. If the background is not
  /// dead and this is false, a pattern holds the cells that differ from the background.
  [[nodiscard]] bool fills_empty_space() const;

  /// Sixteen hexadecimal digits that stand for what the rule does and for the grid's shape,
  /// whatever the rule is called. They are the same on every machine and in every version.
  [[nodiscard]] std::string digest() const;

 private:
  Rule rule_;
  Topology topology_;
};

}  // namespace gladder::life
