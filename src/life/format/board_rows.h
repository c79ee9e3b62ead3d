#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/reading.h"
#include "pattern/builder.h"

namespace gladder::life {

/// Gathers the rows of a matrix or a picture into a board.
class BoardRows {
 public:
  explicit BoardRows(const ReadBudget& budget) : canvas_(arena_for(budget)) {}

  /// Returns why the row cannot be added, if it is not as long as the first.
  std::optional<std::string> add(std::span<const State> row, std::size_t line = 0);
  [[nodiscard]] std::int64_t height() const { return height_; }
  [[nodiscard]] Reading finish(Format format) &&;

 private:
  Canvas canvas_;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  State highest_state_ = 0;
  std::size_t highest_state_line_ = 0;
};

/// The state that a matrix's field gives: 1, 1.0, "1", TRUE and the like.
[[nodiscard]] std::optional<State> state_in_field(std::string_view field);
[[nodiscard]] std::string describe_bad_field(std::string_view field, std::int64_t row,
                                             std::size_t column);

/// Appends the states in decimal, with `separator` between them.
void append_states(std::string& line, std::span<const State> row, std::string_view separator);

}  // namespace gladder::life
