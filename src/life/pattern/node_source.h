#pragma once

#include <cstddef>
#include <string_view>

#include "gladder/context.h"
#include "gladder/error.h"
#include "pattern/node_arena.h"

namespace gladder::life {

/// Makes operations on whole patterns a part of a job: their nodes and their tables count against
/// its budget, and they stop when it does. The context must outlive it.
class NodeSource {
 public:
  /// When the budget is spent, it refuses `subject`.
  NodeSource(const Context& context, std::string_view subject)
      : context_(context), arena_(context.memory, subject), tables_(context.memory) {}

  /// The arena for one more node. Without a source it is null, and nothing counts the node.
  [[nodiscard]] static NodeArena* next(NodeSource* source) {
    return source != nullptr ? source->count_node() : nullptr;
  }

 private:
  NodeArena* count_node() {
    constexpr std::size_t kNodesBetweenChecks = 1024;
    constexpr double kTableBytesForNode = 96;
    if (++nodes_ % kNodesBetweenChecks == 0) {
      if (!context_.keep_going(0)) throw Interrupted();
      arena_.reserve(tables_, static_cast<double>(nodes_) * kTableBytesForNode);
    }
    return &arena_;
  }

  const Context& context_;
  NodeArena arena_;
  Reservation tables_;
  std::size_t nodes_ = 0;
};

}  // namespace gladder::life
