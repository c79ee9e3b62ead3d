#pragma once

// The kernel for rules that do not fit bit planes: a byte a cell, a generation at a time.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/kernel/simd.h"
#include "gladder/life/geometry.h"
#include "rule/transition.h"

namespace gladder::life {

/// What a dead cell among dead cells becomes.
[[nodiscard]] inline State from_empty_space(const TreeTransition& rule) {
  std::uint32_t at = rule.root;
  for (int cell = 0; cell <= rule.neighbours; ++cell) at = rule.branches[at];
  return static_cast<State>(at);
}

/// One generation of a rectangle.
struct BytePatch {
  /// Rows are processed in whole vectors: this many bytes past the end of a row may be read and
  /// written. They hold states of the rule, before and after.
  static constexpr int kSlack = 64;

  /// The top-left cell, with the rule's range of cells readable on every side.
  const State* in = nullptr;
  std::ptrdiff_t in_pitch = 0;
  State* out = nullptr;
  std::ptrdiff_t out_pitch = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// `transition` is a RangeTransition or a TreeTransition. `scratch` grows as needed.
using ByteKernel = void(const Transition& transition, const BytePatch& patch,
                        std::vector<std::uint32_t>& scratch);

[[nodiscard]] ByteKernel* byte_kernel(Simd simd);

}  // namespace gladder::life
