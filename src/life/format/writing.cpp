#include "format/writing.h"

#include <algorithm>

#include "pattern/tree.h"
#include "rule/pairing.h"
#include "rule/phase.h"

namespace gladder::life {

CentredView::CentredView(const Document& document, bool has_frame) : pattern(document.pattern) {
  const Topology& grid = document.topology;
  const Point corner = centred_corner(grid);
  if (grid.is_literal()) {
    board_corner = grid.corner();
    pattern = pattern.shifted(corner.x - grid.corner().x, corner.y - grid.corner().y);
  }
  frame = pattern.bounds().value_or(frame);

  Rule from_now = shifted_rule(document.rule, grid, {}, pattern.generation().bit(0));
  if (const RuleDefinition& tiled = RuleDefinition::of(from_now);
      has_frame && tiled.tiling != Tiling::cells) {
    const Parity odd = parity_between(corner, {frame.left, frame.top}) ^ tiled.offset;
    if (tiled.tiling == Tiling::blocks) {
      if (odd.x) frame.left -= 1;
      if (odd.y) frame.top -= 1;
    } else if (odd.x != odd.y) {
      // Golly moves a frame that sticks out of its grid.
      (grid.width() != 0 && frame.left == corner.x ? frame.top : frame.left) -= 1;
    }
    if (tiled.tiles_from_frame) from_now = shifted_rule(from_now, grid, tiled.offset, false);
  }
  const RuleDefinition& written = RuleDefinition::of(from_now, grid);
  bare_rule = written.name_in_files.empty() ? written.name : written.name_in_files;
  rule = bare_rule + grid.suffix();
}

std::optional<Box> drawn_box(const Document& document) {
  const Topology& grid = document.topology;
  if (!is_finite(grid)) return document.pattern.bounds();
  const auto& [left, top] = grid.corner();
  return Box{left, top, left + grid.width() - 1, top + grid.height() - 1};
}

void for_each_row(const Pattern& pattern, const Box& box,
                  const std::function<void(std::span<const State>)>& visit) {
  constexpr std::int64_t kCellsAtOnce = 1 << 20;
  const std::int64_t width = *box.width().to_int64();
  const std::int64_t band = std::max<std::int64_t>(kCellsAtOnce / width, 1);
  for (BigInt top = box.top; top <= box.bottom; top += band) {
    const std::vector<State> states =
        pattern.window({box.left, top, box.right, std::min(top + band - 1, box.bottom)});
    for (std::size_t at = 0; at < states.size(); at += width) {
      visit(std::span(states).subspan(at, width));
    }
  }
}

bool fits_as_runs(const Pattern& pattern) {
  constexpr std::int64_t kMostCells = 1'000'000'000;
  const auto box = pattern.bounds();
  return !box || (Tree::of(pattern).root->level() <= kMaxNarrowLevel &&
                  std::max(box->width(), box->height()).bit_width() <= 60 &&
                  pattern.population() <= kMostCells);
}

std::string survival_first(const std::string& rule) {
  const std::size_t slash = rule.find("/S");
  if (slash == rule.npos || rule.find_first_not_of("BS/0123456789") != rule.npos) return rule;
  return rule.substr(slash + 2) + '/' + rule.substr(1, slash - 1);
}

bool is_plain_rectangle(const Topology& grid) {
  return is_finite(grid) && grid.edges() <= Edges::torus && grid.shift_x() == 0 &&
         grid.shift_y() == 0;
}

}  // namespace gladder::life
