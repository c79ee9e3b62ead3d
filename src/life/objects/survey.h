#pragma once

#include <cstdint>
#include <vector>

#include "objects/object_cache.h"

namespace gladder::life {

/// A pattern of any number of objects, which need not have settled, in pieces that are each judged
/// on their own.
struct Survey {
  struct Piece {
    Cells cells;
    const Shape* shape = nullptr;
  };
  /// Active pieces that are near each other, and the recurring ones near those, by their indices.
  struct Group {
    std::vector<std::size_t> active;
    std::vector<std::size_t> bystanders;
  };

  std::vector<Piece> recurring;
  /// Those that do not recur.
  std::vector<Cells> active;
  /// Whether so many searches failed that the rest were not made.
  bool is_cut_short = false;

  /// Cells up to `gap` times the rule's reach apart are near, and those over four times as far are
  /// not.
  [[nodiscard]] std::vector<Group> groups(PatternRunner& runner, std::int64_t gap) const;
  [[nodiscard]] Cells cells_in(const Group& group) const;
};

/// What a survey holds for each cell at the most, for the caller to reserve.
inline constexpr double kBytesToSurveyCell = (2 * sizeof(LiveCell)) + 64;

[[nodiscard]] Survey survey_of(PatternRunner& runner, ObjectCache& cache, const Cells& cells,
                               std::int64_t longest_period);

}  // namespace gladder::life
