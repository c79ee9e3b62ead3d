#include "occurrences/node_maker.h"

#include <algorithm>
#include <utility>

#include "gladder/error.h"
#include "pattern/realignment.h"

namespace gladder::life {

NodeMaker::NodeMaker(const Context& context, std::string_view subject)
    : context_(context), arena_(context.memory, subject), tables_(context.memory) {}

NodePtr NodeMaker::leaf(std::span<const Plane> planes) {
  take_step();
  return interner_.leaf(planes, &arena_);
}

NodePtr NodeMaker::branch(Quadrants quadrants) {
  take_step();
  return interner_.branch(std::move(quadrants), &arena_);
}

NodePtr NodeMaker::square(const Pattern& pattern, const Point& corner, int level) {
  constexpr std::size_t kBytesToRememberGroup = 80;
  struct Copier {
    static NodePtr node(const Node& whole) { return Node::share(&whole); }
    NodePtr leaf(std::span<const Plane> planes) { return maker.leaf(planes); }
    NodePtr branch(Quadrants parts, int /*level*/) {
      maker.table_bytes_ += kBytesToRememberGroup;
      return maker.branch(std::move(parts));
    }

    NodeMaker& maker;
  } copier{*this};
  const std::size_t before = table_bytes_;
  NodePtr copy = Realignment(Tree::of(pattern), corner, level).fold(copier, kLeafLevel + 1);
  table_bytes_ = before;
  return copy;
}

NodePtr NodeMaker::shape(const Pattern& pattern, const Box& bounds) {
  const int level = level_for(std::max(bounds.width(), bounds.height()));
  return square(pattern, {bounds.left, bounds.top}, level);
}

void NodeMaker::take_step(std::size_t table_bytes) {
  constexpr std::size_t kStepsBetweenChecks = 256;
  table_bytes_ += table_bytes;
  if (steps_++ % kStepsBetweenChecks != 0) return;
  arena_.reserve(tables_, static_cast<double>(table_bytes_ + interner_.bytes()));
  // How many distinct squares are still to come is not known.
  if (!context_.keep_going(0)) throw Interrupted();
}

}  // namespace gladder::life
