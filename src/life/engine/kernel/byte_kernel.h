#pragma once

// The vector kernels for rules that do not fit bit planes: a byte a cell, a generation at a time.

#include "engine/kernel/byte_patch.h"
#include "engine/kernel/range_plan.h"
#include "engine/kernel/simd.h"
#include "rule/transition.h"

namespace gladder::life {

struct ByteKernel {
  [[nodiscard]] static const ByteKernel& get(Simd simd);

  void (*step_range)(const RangePlan& plan, const BytePatch& patch, ByteScratch& scratch);
  void (*step_diagram)(const TreeTransition& rule, const BytePatch& patch);
  void (*step_cycle)(const CyclicTransition& rule, const BytePatch& patch);
};

}  // namespace gladder::life
