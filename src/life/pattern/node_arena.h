#pragma once

// Memory for the nodes of a pattern that a job makes. It comes in blocks, each of which counts
// against the job's budget until its last node dies, whoever holds the pattern by then.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "gladder/memory_budget.h"

namespace gladder::life {

/// Use one from one thread at a time. Its nodes may die on any thread, and outlive it.
class NodeArena {
 public:
  /// Tells `free` where a node's block is.
  using Tag = std::uint8_t;
  /// For a node that has an allocation of its own, from operator new.
  static constexpr Tag kAlone = 0;

  struct Slot {
    void* address;
    Tag tag;
  };

  /// When the budget is spent, it refuses `subject`.
  explicit NodeArena(MemoryBudget budget = {}, std::string_view subject = "the pattern");
  /// For an engine that has kept room for its cells: it counts, but never refuses.
  [[nodiscard]] static NodeArena prepaid(MemoryBudget budget);
  NodeArena(NodeArena&& other) noexcept;
  NodeArena& operator=(NodeArena&&) = delete;
  ~NodeArena() { retire_block(); }

  [[nodiscard]] Slot allocate(std::size_t bytes);
  /// The node that was allocated last has died, so its slot can be used again.
  void reuse_last() { next_ = last_; }
  static void free(Slot slot);

  /// Counts the tables of whoever is building: `scratch` becomes at least `bytes`.
  void reserve(Reservation& scratch, double bytes) const;
  /// Throws LimitError now if `bytes` more would be refused later.
  void require_room(double bytes) const;
  [[nodiscard]] const MemoryBudget& budget() const { return budget_; }

 private:
  struct Block;

  void start_block();
  void retire_block();

  MemoryBudget budget_;
  std::string subject_;  // Empty if it never refuses.
  Block* block_ = nullptr;
  char* next_ = nullptr;
  char* last_ = nullptr;
  char* end_ = nullptr;
  std::int64_t nodes_in_block_ = 0;
  std::size_t total_bytes_ = 0;
};

}  // namespace gladder::life
