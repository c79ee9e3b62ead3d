#include "format/board_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rule/scanner.h"

namespace gladder::life {

std::optional<std::string> BoardRows::add(std::span<const State> row, std::size_t line) {
  if (height_ == 0) width_ = std::ssize(row);
  if (std::ssize(row) != width_) {
    return fmt::format("row {} has {} cells, but row 1 has {}; all rows must have the same length",
                       height_ + 1, row.size(), width_);
  }
  State highest = 0;
  for (const State state : row) highest = std::max(highest, state);
  if (highest > highest_state_) {
    highest_state_ = highest;
    highest_state_line_ = line;
  }
  canvas_.paint_states(0, height_++, row);
  return std::nullopt;
}

Reading BoardRows::finish(Format format) && {
  Reading reading;
  reading.document.pattern = std::move(canvas_).finish();
  reading.document.format = format;
  reading.frame = Box{0, 0, width_ - 1, height_ - 1};
  reading.is_board = true;
  reading.highest_state_line = highest_state_line_;
  return reading;
}

std::optional<State> state_in_field(std::string_view field) {
  field = trim(field);
  if (field.size() >= 2 && (field[0] == '"' || field[0] == '\'') && field.back() == field[0]) {
    field = trim(field.substr(1, field.size() - 2));
  }
  const bool is_one_digit = field.size() == 1 || (field.size() == 3 && field.ends_with(".0"));
  if (is_one_digit && is_digit(field[0])) return static_cast<State>(field[0] - '0');
  std::string text = lower_case(field);
  if (text == "true" || text == "false") return text == "true";
  std::replace(text.begin(), text.end(), ',', '.');
  double value = 0;
  const auto [stop, status] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_number = status == std::errc{} && stop == text.data() + text.size();
  if (!is_number || std::isnan(value) || value < 0 || value >= 256) return std::nullopt;
  const auto state = static_cast<State>(value);
  return state == value ? std::optional(state) : std::nullopt;
}

std::string describe_bad_field(std::string_view field, std::int64_t row, std::size_t column) {
  return fmt::format("row {}, column {} is {}; a cell must be 0 or 1", row, column,
                     trim(field).empty() ? "empty" : "'" + excerpt(trim(field)) + "'");
}

void append_states(std::string& line, std::span<const State> row, std::string_view separator) {
  std::size_t size = line.size();
  line.resize(size + row.size() * (3 + separator.size()));
  char* const text = line.data();
  for (const State state : row) {
    if (state < 10) {
      text[size++] = static_cast<char>('0' + state);
    } else {
      size = std::to_chars(text + size, text + size + 3, state).ptr - text;
    }
    for (const char c : separator) text[size++] = c;
  }
  line.resize(size - (row.empty() ? 0 : separator.size()));
}

}  // namespace gladder::life
