#pragma once

// A small file can stand for more than fits in memory. Readers therefore claim memory before they
// take it, so that they stop with a message before the system stops them.

#include <cstddef>
#include <string>
#include <string_view>

namespace gladder {

/// While it lives, claims on its thread keep the resident memory of the process within a bound.
class InputBudget {
 public:
  /// A `bound` of 0 means that of the enclosing budget, or else three quarters of usable memory.
  explicit InputBudget(std::string_view name, std::size_t bound = 0);
  InputBudget(const InputBudget&) = delete;
  InputBudget& operator=(const InputBudget&) = delete;
  ~InputBudget();

 private:
  friend void claim_memory(double bytes);
  void measure(double wanted);

  std::string name_;
  std::size_t bound_;
  InputBudget* enclosing_;
  /// What may be claimed before the system is asked again. Small inputs never ask.
  double credit_ = 1 << 20;
  bool has_measured_ = false;
};

/// Throws LimitError if `bytes` more would pass this thread's budget, if it has one. It measures
/// what earlier claims really took, so a claim may be too high, or for memory that is soon freed.
void claim_memory(double bytes);

/// Claims what a vector or a string needs for `count` more elements.
template <class Vector>
void claim_append(const Vector& items, std::size_t count = 1) {
  if (items.size() + count <= items.capacity()) return;
  claim_memory(static_cast<double>((2 * items.size() + count) * sizeof(items[0])));
}

/// To be called before a JSON text is parsed into a tree. Claims the tree's memory, and throws
/// LimitError, with the line, if it is nested more than 64 deep.
void require_modest_json(std::string_view text, std::string_view name);

}  // namespace gladder
