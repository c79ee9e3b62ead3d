#pragma once

#include <span>
#include <string_view>

#include "gladder/context.h"
#include "pattern/node_arena.h"
#include "pattern/tree.h"

namespace gladder::life {

/// Makes the nodes of one walk over a quadtree, and holds that walk to its context.
///
/// Equal squares that it makes are one node, which lives as long as the maker. So a walk can
/// remember its results by the addresses of nodes.
class NodeMaker {
 public:
  /// When the budget is spent, it refuses `subject`.
  NodeMaker(const Context& context, std::string_view subject);

  [[nodiscard]] NodePtr leaf(std::span<const Plane> planes);
  [[nodiscard]] NodePtr branch(Quadrants quadrants);
  /// As `Tree::square`.
  [[nodiscard]] NodePtr square(const Pattern& pattern, const Point& corner, int level);
  /// The same cells with the top-left of their bounding box at that of the node, which is as small
  /// as can be. `bounds` is that box.
  [[nodiscard]] NodePtr shape(const Pattern& pattern, const Box& bounds);

  /// Counts one step of the walk, and what its own tables grow by. Throws LimitError or
  /// Interrupted.
  void take_step(std::size_t table_bytes = 0);

 private:
  const Context& context_;
  NodeArena arena_;
  Interner interner_;
  Reservation tables_;
  std::size_t table_bytes_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace gladder::life
