#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "engine/kernel/window_kernel.h"
#include "engine/setup.h"
#include "pattern/node.h"

namespace gladder::life {

/// All that HashLife knows of a rule: what a leaf holds, and how four of them make the next.
class LeafRule {
 public:
  [[nodiscard]] static std::unique_ptr<LeafRule> make(const Setup& setup);
  virtual ~LeafRule() = default;

  /// The middle of four leaves, after at most half a leaf's side in generations.
  virtual void step(Stride stride, std::span<const LeafJob> jobs) const = 0;
  /// Copies the square at (x, y) of a Pattern's leaf into a zeroed leaf, and back.
  virtual void read(const Node& from, int x, int y, std::uint64_t* leaf) const = 0;
  virtual void write(const std::uint64_t* leaf, int x, int y, std::span<Plane> to) const = 0;

  int level = 0;
  /// The size of a leaf, which is even; an empty one is all zeros.
  std::size_t words = 0;
  /// The bits in a state.
  int planes = 0;
  /// Whether steps from even and odd generations differ.
  bool alternates = false;
};

}  // namespace gladder::life
