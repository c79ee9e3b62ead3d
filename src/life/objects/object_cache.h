#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/grid.h"
#include "objects/recurrence.h"

namespace gladder::life {

/// What some cells do on their own. Coordinates count from the first of them.
struct Shape {
  struct Member {
    /// Its number in the cache.
    std::uint32_t object = 0;
    Recurrence recurrence;
    Cells cells;
  };

  /// Unset if it is not known to recur. Only a spaceship keeps its phases.
  std::optional<Cycle> cycle;
  /// The box of its Track: gliding at the average velocity, it holds every phase.
  Area track;
  /// The objects that it consists of.
  std::vector<Member> members;
  /// The longest period that has been looked for.
  std::int64_t searched = 0;

  [[nodiscard]] bool recurs_within(std::int64_t period) const {
    return cycle && cycle->motion.period <= period;
  }
};

/// The shapes and objects that one thread has met, so that each is worked out once.
class ObjectCache {
 public:
  /// All cells are taken to be at an even generation, or all at an odd one.
  explicit ObjectCache(PatternRunner& runner, bool is_odd = false)
      : runner_(runner), is_odd_(is_odd), memory_(runner.memory()) {}

  /// Runs the cells, which are not empty, unless a search as long has been made before.
  const Shape& identify(const Cells& cells, std::int64_t longest_period);
  /// The cells as a pattern of the right generation.
  [[nodiscard]] Pattern pattern(const Cells& cells) const;
  /// Forgets the shapes if they are very many, or memory is short, and says whether it has.
  /// References to them then dangle.
  bool trim();

  [[nodiscard]] std::uint32_t number_of(const std::string& apgcode);
  [[nodiscard]] const std::string& apgcode(std::uint32_t object) const { return apgcodes_[object]; }

 private:
  struct CellsHash {
    std::size_t operator()(const Cells& cells) const;
  };

  void learn(const Cells& cells, std::int64_t longest_period, Shape& shape);
  void count_memory(std::size_t more);

  PatternRunner& runner_;
  bool is_odd_;
  /// For `shapes_`.
  Reservation memory_;
  Cells key_;
  std::unordered_map<Cells, Shape, CellsHash> shapes_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  std::vector<std::string> apgcodes_;
};

}  // namespace gladder::life
