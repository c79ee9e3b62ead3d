#pragma once

// What a pattern is made of: still lifes, oscillators and spaceships.

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/automaton.h"
#include "gladder/life/pattern.h"
#include "gladder/record.h"

namespace gladder::life {

/// A pattern is itself again after `period` generations, moved by (dx, dy).
struct Recurrence {
  std::int64_t period = 1;
  std::int64_t dx = 0;
  std::int64_t dy = 0;

  [[nodiscard]] bool moves() const { return dx != 0 || dy != 0; }
  friend bool operator==(const Recurrence&, const Recurrence&) = default;
};

/// A part of a pattern.
struct Object {
  /// Where they are in the pattern.
  Pattern cells;
  /// Both are unset for a part that does not recur on its own.
  std::optional<Recurrence> recurrence = {};
  std::optional<std::string> apgcode = {};

  /// What it is commonly called under that rule, if anything.
  [[nodiscard]] std::optional<std::string_view> name(const Rule& rule = {}) const;
  /// apgcode, name, period, dx, dy, direction, left, top and population. What does not apply is
  /// null.
  [[nodiscard]] Record fields(const Rule& rule = {}) const;
};

struct ObjectOptions {
  /// What takes longer than this to recur is taken not to. From 1 to 2^40.
  std::int64_t longest_period = 4096;
  /// Told if `find_objects` gives up looking for periods, because too much is active.
  std::function<void(const std::string&)> on_warning = {};
};

/// The shortest recurrence of the whole pattern, if it has one. Throws as Simulation does.
[[nodiscard]] std::optional<Recurrence> find_recurrence(const Pattern& pattern,
                                                        const Automaton& automaton = {},
                                                        const ObjectOptions& options = {},
                                                        const Context& context = {});

/// Splits a pattern as a census splits ash: into the smallest parts that would do the same on their
/// own. Each live cell is in one part, and the parts are in the reading order of their first cells.
///
/// On a bounded grid, the parts are judged as if they were on the plane. An object that lies across
/// the edge of a plain torus is listed once, and juts out.
///
/// Throws InputError for a rule that differs from place to place, or fills empty space.
[[nodiscard]] std::vector<Object> find_objects(const Pattern& pattern,
                                               const Automaton& automaton = {},
                                               const ObjectOptions& options = {},
                                               const Context& context = {});

/// The objects of a pattern, for people and programs to read.
///
///     ObjectList{find_objects(ash)}.write_csv(std::cout);
struct ObjectList {
  std::vector<Object> objects;
  Automaton automaton = {};

  /// By apgcode, as in a census. The parts that do not recur are left out.
  [[nodiscard]] std::map<std::string, std::int64_t> counts() const;

  /// The counts, and then where the rarer objects are.
  void write_table(std::ostream& out) const;
  /// One line: the fields of `first`, the counts as `objects`, and each object's fields as `list`.
  void write_json(std::ostream& out, const Record& first = {}) const;
  /// A row for each object.
  void write_csv(std::ostream& out) const;
  /// A page that needs no other file, with a moving picture of each kind of object.
  void write_html(std::ostream& out) const;
};

}  // namespace gladder::life
