// Life 1.05, which has blocks of rows, and Life 1.06, which has a line for each cell. One reader
// takes both, as Golly's does.

#include <bit>
#include <ostream>

#include "format/comments.h"
#include "format/picture_row.h"
#include "format/writing.h"
#include "pattern/tree.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// Coordinates may have any size, so places on the canvas count from the first one given.
class AnchoredCanvas {
 public:
  explicit AnchoredCanvas(const ReadBudget& budget) : canvas_(arena_for(budget)) {}

  Position place_of(const Point& point, const LineReader& lines) {
    if (!anchor_) anchor_ = point;
    const BigInt x = point.x - anchor_->x;
    const BigInt y = point.y - anchor_->y;
    if (std::max(x.bit_width(), y.bit_width()) > 60) {
      lines.fail("the pattern is over 2^60 cells across; use a macrocell file");
    }
    return {*x.to_int64(), *y.to_int64()};
  }

  Canvas& canvas() { return canvas_; }
  Pattern finish() && { return std::move(canvas_).finish(anchor_.value_or(Point())); }

 private:
  Canvas canvas_;
  std::optional<Point> anchor_;
};

Pattern write_life_10x_header(std::ostream& out, const Document& document, const char* version) {
  const CentredView view(document);
  out << "#Life " << version << '\n';
  write_comment(out, "#D ", document.name);
  write_comments(out, "#D ", document, {view.board_corner, view.pattern.generation()});
  if (view.rule != "B3/S23") out << "#R " << survival_first(view.rule) << '\n';
  return view.pattern;
}

void for_each_placed_leaf(const Pattern& pattern,
                          const std::function<void(const Point&, const Plane&)>& visit) {
  if (pattern.empty()) return;
  const Tree& tree = Tree::of(pattern);
  for_each_leaf_row(tree.root, [&](std::span<const PlacedLeaf> leaves) {
    for (const auto& [column, row, leaf] : leaves) {
      visit({tree.origin.x + column * kLeafSide, tree.origin.y + row * kLeafSide},
            leaf->planes()[0]);
    }
  });
}

}  // namespace

Reading read_life_10x(LineReader lines) {
  Reading reading;
  reading.document.format = Format::life_105;
  reading.is_positioned = true;
  AnchoredCanvas cells(lines.budget());
  PictureRows rows(lines);
  std::optional<Position> row_start;
  while (const auto whole = lines.next()) {
    const std::string_view line = trim(*whole);
    if (line.empty()) continue;
    if (line[0] == '-' || line[0] == '+' || is_digit(line[0])) {
      const Position place = cells.place_of(read_point(line, lines), lines);
      cells.canvas().paint_bits(place.x, place.y, 1);
    } else if (line[0] != '#') {
      if (!row_start) row_start = cells.place_of({}, lines);
      rows.paint(cells.canvas(), *row_start, *whole, lines);
      ++row_start->y;
    } else if (Scanner key(line); key.take("#Life")) {
      if (trim(key.rest()).starts_with("1.06")) reading.document.format = Format::life_106;
    } else if (key.take("#P")) {
      if (!key.done()) row_start = cells.place_of(read_point(key.rest(), lines), lines);
    } else if (key.take("#R")) {
      reading.rule = trim(key.rest());
      reading.rule_line = lines.line();
    } else if (!key.take("#N") || !key.done()) {
      const bool has_tag = line.size() > 1 && is_lower(to_lower(line[1]));
      read_comment(line.substr(has_tag ? 2 : 1), reading, lines);
    }
  }
  rows.add_notes(reading.document.warnings);
  reading.document.pattern = std::move(cells).finish();
  return reading;
}

void write_life_105(std::ostream& out, const Document& document) {
  const Pattern pattern = write_life_10x_header(out, document, "1.05");
  if (document.rule.name() == "B3/S23" && document.topology == Topology()) out << "#N\n";
  for_each_placed_leaf(pattern, [&](const Point& corner, const Plane& rows) {
    int top = 0;
    int bottom = kLeafSide - 1;
    while (rows[top] == 0) ++top;
    while (rows[bottom] == 0) --bottom;
    int left = kLeafSide;
    for (const std::uint32_t row : rows) left = std::min(left, std::countr_zero(row));
    out << "#P " << corner.x + left << ' ' << corner.y + top << '\n';
    for (int y = top; y <= bottom; ++y) {
      std::string line = rows[y] == 0 ? "." : "";
      for (std::uint32_t bits = rows[y] >> left; bits != 0; bits >>= 1) line += ".*"[bits & 1];
      out << line << '\n';
    }
  });
}

void write_life_106(std::ostream& out, const Document& document) {
  const Pattern pattern = write_life_10x_header(out, document, "1.06");
  for (const Cell& cell : pattern.cells()) out << cell.x << ' ' << cell.y << '\n';
}

}  // namespace gladder::life
