#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gladder/life/geometry.h"

namespace gladder::life {

/// What lies beyond the edges of a grid.
enum class Edges { plane, dead, torus, klein_bottle, cross_surface, sphere };

/// The grid that a pattern lives on.
class Topology {
 public:
  /// The unbounded plane.
  Topology() = default;

  /// A board that covers `box`, with `Edges::dead` or `Edges::torus`. Its cells are literal.
  /// Throws InputError for other edges, an empty box or a side over 2,000,000,000.
  [[nodiscard]] static Topology board(const Box& box, Edges edges);
  /// One of Golly's grids, from a rule's suffix without the colon, such as "T30,20".
  [[nodiscard]] static Topology parse(std::string_view suffix);

  /// `Edges::plane` exactly for the unbounded plane.
  [[nodiscard]] Edges edges() const { return edges_; }
  /// A side of 0 is infinite.
  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] std::int64_t height() const { return height_; }
  /// The top-left cell. Along an infinite side the coordinate is 0 and means nothing.
  [[nodiscard]] const Point& corner() const { return corner_; }

  /// Whether crossing the top or bottom edge mirrors x, and crossing a side mirrors y.
  [[nodiscard]] bool mirrors_x() const { return mirrors_x_; }
  [[nodiscard]] bool mirrors_y() const { return mirrors_y_; }
  /// The `s` of "Tw+s,h" and of "Tw,h+s". On a Klein bottle it is 0 or 1.
  [[nodiscard]] std::int64_t shift_x() const { return shift_x_; }
  [[nodiscard]] std::int64_t shift_y() const { return shift_y_; }

  /// Under a B0 rule, whether a pattern holds the cells as they are. Otherwise it holds those that
  /// differ from the background, as in Golly.
  [[nodiscard]] bool is_literal() const { return literal_; }

  /// The suffix that names this shape, with its colon; empty for the plane.
  [[nodiscard]] std::string suffix() const;

  friend bool operator==(const Topology&, const Topology&) = default;

 private:
  Edges edges_ = Edges::plane;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  Point corner_;
  bool mirrors_x_ = false;
  bool mirrors_y_ = false;
  std::int64_t shift_x_ = 0;
  std::int64_t shift_y_ = 0;
  bool literal_ = false;
};

}  // namespace gladder::life
