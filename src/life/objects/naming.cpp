#include "objects/naming.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

namespace gladder::life {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";

void append_empty_columns(std::string& code, std::int64_t count) {
  constexpr std::int64_t kLongestGap = 39;
  for (; count > kLongestGap; count -= kLongestGap) code += "yz";
  if (count >= 4) {
    code += 'y';
    code += kDigits[count - 4];
  } else if (count > 0) {
    code += "0wx"[count - 1];
  }
}

/// Strips of five rows, a character for each column.
std::string encode(std::vector<Position>& cells) {
  const std::int64_t left = std::ranges::min(cells, {}, &Position::x).x;
  const std::int64_t top = std::ranges::min(cells, {}, &Position::y).y;
  for (Position& cell : cells) cell = {cell.x - left, cell.y - top};
  const auto column_of = [](Position cell) { return std::pair(cell.y / 5, cell.x); };
  std::ranges::sort(cells, {}, column_of);

  std::string code;
  std::int64_t strip = 0;
  std::int64_t x = 0;
  for (auto cell = cells.begin(); cell != cells.end();) {
    const auto column = column_of(*cell);
    for (; strip < column.first; ++strip, x = 0) code += 'z';
    append_empty_columns(code, column.second - x);
    unsigned bits = 0;
    for (; cell != cells.end() && column_of(*cell) == column; ++cell) bits |= 1U << cell->y % 5;
    code += kDigits[bits];
    x = column.second + 1;
  }
  return code;
}

Position image_of(Position cell, Isometry turn) {
  if (turn.swaps_axes) cell = {cell.y, cell.x};
  return {turn.negates_x ? -cell.x : cell.x, turn.negates_y ? -cell.y : cell.y};
}

}  // namespace

void ApgcodeFinder::add_phase(std::span<const Position> cells) {
  if (cells.empty()) return;
  population_ = cells.size();
  std::vector<Position> turned(cells.size());
  for (const Isometry turn : runner_.symmetries()) {
    runner_.check_in();
    std::ranges::transform(cells, turned.begin(),
                           [&](Position cell) { return image_of(cell, turn); });
    std::string code = encode(turned);
    if (best_.empty() || code.size() < best_.size() ||
        (code.size() == best_.size() && code < best_))
      best_ = std::move(code);
  }
}

std::string ApgcodeFinder::apgcode(std::int64_t period, bool moves) const {
  if (period == 1 && !moves) return fmt::format("xs{}_{}", population_, best_);
  return fmt::format("x{}{}_{}", moves ? 'q' : 'p', period, best_);
}

std::string symmetry_of(PatternRunner& runner, const Pattern& pattern) {
  const Box box = *pattern.bounds();
  const auto keeps = [&](const Pattern& image) {
    runner.check_in();
    const Box place = *image.bounds();
    return image.shifted(box.left - place.left, box.top - place.top) == pattern;
  };
  const bool left_right = keeps(pattern.flipped_left_right());
  const bool top_bottom = keeps(pattern.flipped_top_bottom());
  const bool diagonal = keeps(pattern.transposed()) || keeps(pattern.transposed().rotated(2));
  const bool quarter_turn = keeps(pattern.rotated(1));
  const bool half_turn = keeps(pattern.rotated(2));

  // The last digit counts the cells that touch the centre, or the mirror's width.
  const int across = box.width().bit(0) ? 1 : 2;
  const int down = box.height().bit(0) ? 1 : 2;
  if (quarter_turn) return fmt::format("{}_{}", diagonal ? "D8" : "C4", across * down);
  if (half_turn)
    return fmt::format("{}{}", left_right ? "D4_+" : diagonal ? "D4_x" : "C2_", across * down);
  if (left_right || top_bottom) return fmt::format("D2_+{}", left_right ? across : down);
  return diagonal ? "D2_x" : "C1";
}

}  // namespace gladder::life
