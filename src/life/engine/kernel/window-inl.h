// Generations of a window of 32×32 cells in registers. window_kernel.h gives the layout.
#if defined(GLADDER_WINDOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLADDER_WINDOW_INL_H
#undef GLADDER_WINDOW_INL_H
#else
#define GLADDER_WINDOW_INL_H
#endif

#include <cstring>

#include "engine/circuit/unroll.h"
#include "engine/kernel/conway-inl.h"
#include "engine/kernel/window_kernel.h"
#include "pattern/node.h"

/// A loop over the four vectors of a window. Unrolling it is what keeps them in registers.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare.
#define GLADDER_EACH_VECTOR(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < 4; ++(i))

HWY_BEFORE_NAMESPACE();
namespace gladder::life::HWY_NAMESPACE {

using FourWords = std::uint64_t __attribute__((vector_size(32)));

/// A Window, as vectors.
struct alignas(Window) Registers {
  HWY_INLINE EightRows& operator[](int i) { return vectors[Window::start_of(i) / 8]; }
  HWY_INLINE const EightRows& operator[](int i) const { return vectors[Window::start_of(i) / 8]; }

  EightRows vectors[4];
};

HWY_INLINE EightRows load_rows(const std::uint32_t* from) {
  EightRows rows;
  std::memcpy(&rows, from, sizeof rows);
  return rows;
}

// What wraps around lands in the rim of the window, which is no longer known anyway.
HWY_INLINE EightRows lane_above(EightRows rows) {
  return __builtin_shufflevector(rows, rows, 7, 0, 1, 2, 3, 4, 5, 6);
}
HWY_INLINE EightRows lane_below(EightRows rows) {
  return __builtin_shufflevector(rows, rows, 1, 2, 3, 4, 5, 6, 7, 0);
}

HWY_INLINE LineSum<EightRows> add_row(EightRows rows) {
  return add_line(rows + rows, rows, rows >> 1);
}

/// The sums of the rows of vector i are `sums[i + 1]`, between those above and below them.
HWY_INLINE void add_rows(const Registers& window, LineSum<EightRows>* sums) {
  GLADDER_EACH_VECTOR(i) sums[i + 1] = add_row(window[i]);
  sums[0] = {lane_above(sums[4].ones), lane_above(sums[4].twos)};
  sums[5] = {lane_below(sums[1].ones), lane_below(sums[1].twos)};
}

HWY_INLINE void step_conway(Registers& window) {
  LineSum<EightRows> sums[6];
  add_rows(window, sums);
  conway(sums, window[0], window[1]);
  conway(sums + 2, window[2], window[3]);
}

#if HWY_TARGET == HWY_AVX3
/// Two windows in the halves of full vectors, for half the instructions.
HWY_INLINE void run_conway_pair(Registers& first, Registers& second, int generations) {
  Words rows[4];
  GLADDER_EACH_VECTOR(i)
  rows[i] = Words{_mm512_mask_broadcast_i64x4(_mm512_castsi256_si512(__m256i(first[i])), 0xf0,
                                              __m256i(second[i]))};
  const auto above = [](Words bits) HWY_ATTR {
    return Words{_mm512_maskz_alignr_epi32(0xffff, bits.raw, bits.raw, 15)};
  };
  const auto below = [](Words bits) HWY_ATTR {
    return Words{_mm512_maskz_alignr_epi32(0xffff, bits.raw, bits.raw, 1)};
  };
  for (int g = 0; g < generations; ++g) {
    LineSum<Words> sums[6];
    GLADDER_EACH_VECTOR(i)
    sums[i + 1] = add_line(rows[i] + rows[i], rows[i], hn::ShiftRight<1>(rows[i]));
    sums[0].ones = above(sums[4].ones);
    sums[0].twos = above(sums[4].twos);
    sums[5].ones = below(sums[1].ones);
    sums[5].twos = below(sums[1].twos);
    conway(sums, rows[0], rows[1]);
    conway(sums + 2, rows[2], rows[3]);
  }
  GLADDER_EACH_VECTOR(i) {
    first[i] = EightRows(__builtin_shufflevector(rows[i].raw, rows[i].raw, 0, 1, 2, 3));
    second[i] = EightRows(__builtin_shufflevector(rows[i].raw, rows[i].raw, 4, 5, 6, 7));
  }
}
#endif

HWY_INLINE void run_conway(Registers* windows, int count, int generations) {
  int next = 0;
#if HWY_TARGET == HWY_AVX3
  for (; next + 2 <= count; next += 2)
    run_conway_pair(windows[next], windows[next + 1], generations);
#endif
  // A generation is a long chain of gates, so the windows take turns, and their chains overlap.
  for (int g = 0; g < generations; ++g) {
    for (int w = next; w < count; ++w) {
      Registers window;
      GLADDER_EACH_VECTOR(i) window[i] = windows[w][i];
      step_conway(window);
      GLADDER_EACH_VECTOR(i) windows[w][i] = window[i];
    }
  }
}

/// The most windows that run together.
inline constexpr int kMostWindows = 16;

/// Whether any cell of a window is in `state` or a higher one.
HWY_INLINE bool reaches_state(const Registers* planes, int plane_count, int state) {
  Registers reaches;
  GLADDER_EACH_VECTOR(i) reaches[i] = ~EightRows{};
  for (int p = 0; p < plane_count; ++p) {
    if ((state >> p & 1) != 0) {
      GLADDER_EACH_VECTOR(i) reaches[i] &= planes[p][i];
    } else {
      GLADDER_EACH_VECTOR(i) reaches[i] |= planes[p][i];
    }
  }
  return nonzero_lanes(reaches[0] | reaches[1] | reaches[2] | reaches[3]) != 0;
}

/// Runs each window on the routine of the lowest tier that has its states.
HWY_INLINE void run_routines(const BitRule& rule, Stride stride, Registers* windows, int count) {
  Arrays runs[BitRule::kMostTiers][kMostWindows];
  std::size_t counts[BitRule::kMostTiers] = {};
  const std::size_t tiers = rule.tiers.size();
  for (int w = 0; w < count; ++w) {
    Registers* const planes = windows + w * rule.planes;
    std::size_t tier = 0;
    while (tier + 1 < tiers && reaches_state(planes, rule.planes, rule.tiers[tier])) ++tier;
    runs[tier][counts[tier]++] = arrays_of_window(planes);
  }
  for (std::size_t tier = 0; tier < tiers; ++tier) {
    for (int g = 0; g < stride.generations && counts[tier] > 0; ++g)
      rule.window_routine(kSimd, tier, stride.odd != (g % 2 == 1)).run({runs[tier], counts[tier]});
  }
}

/// Conway's Life gets a loop of its own, with one plane and no call, so that nothing spills.
template <bool kConway>
struct Runner {
  static constexpr int kCapacity = kConway ? 1 : kMaxPlanes;

  [[nodiscard]] HWY_INLINE int planes() const { return kConway ? 1 : rule.planes; }

  HWY_INLINE void run(Registers* windows, int count) const {
    if constexpr (kConway) {
      run_conway(windows, count, stride.generations);
    } else {
      run_routines(rule, stride, windows, count);
    }
  }

  const BitRule& rule;
  Stride stride;
};

}  // namespace gladder::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
