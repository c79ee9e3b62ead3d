// The circuits that give a cell's next state, for as many cells at once as a vector has bits.
//
// The counting circuits work in two stages. Three cells in a line are added once, and each such sum
// then serves the three squares that contain it. The line may be a row or a column.
#if defined(GLADDER_CIRCUITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLADDER_CIRCUITS_INL_H
#undef GLADDER_CIRCUITS_INL_H
#else
#define GLADDER_CIRCUITS_INL_H
#endif

#include "engine/kernel/bit_rule.h"
#include "engine/kernel/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gladder::life::HWY_NAMESPACE {

template <class V>
struct LineSum {
  V ones;
  V twos;
  /// The same without the middle cell. The compiler drops them where no circuit reads them.
  V side_ones;
  V side_twos;
};

template <class V>
HWY_INLINE LineSum<V> add_line(V first, V middle, V last) {
  const V odd = first ^ last;
  const V both = first & last;
  if constexpr (kHasTernaryGate) {
    return {gate<0x96>(first, middle, last), gate<0xe8>(first, middle, last), odd, both};
  } else {
    return {odd ^ middle, both | (odd & middle), odd, both};
  }
}

/// B3/S23 in nine three-input gates or nineteen two-input gates a cell, `add_line` included.
template <class V>
HWY_INLINE V conway(const LineSum<V>& a, const LineSum<V>& b, const LineSum<V>& c, V cell) {
  if constexpr (kHasTernaryGate) {
    const LineSum<V> low = add_line(a.ones, b.ones, c.ones);
    const LineSum<V> high = add_line(a.twos, b.twos, c.twos);
    const V partial = gate<0x16>(low.ones, low.twos, high.twos);
    return gate<0xa8>(low.ones, cell, gate<0x29>(high.ones, high.twos, partial));
  } else {
    // Alive where exactly one of the four twos is set, and the ones bit or the cell itself is.
    const V odd = a.ones ^ c.ones;
    const V carry = (a.ones & c.ones) | (odd & b.side_ones);
    const V one_two =
        (a.twos ^ c.twos ^ b.side_twos ^ carry) & ((a.twos | c.twos) ^ (b.side_twos | carry));
    return one_two & ((odd ^ b.side_ones) | cell);
  }
}

/// Any B/S rule, on `kCount` vectors: the low three bits of the sum go through one gate for dead
/// cells and one for live cells.
template <std::size_t kCount, class V>
HWY_INLINE void totalistic(BitRule::Totalistic rule, const LineSum<V>* a, const LineSum<V>* b,
                           const LineSum<V>* c, const V* cell, V* out) {
  V ones[kCount];
  V twos[kCount];
  V fours[kCount];
  V flips[kCount];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kCount; ++i) {
    const LineSum<V> low = add_line(a[i].ones, b[i].ones, c[i].ones);
    const LineSum<V> high = add_line(a[i].twos, b[i].twos, c[i].twos);
    ones[i] = low.ones;
    twos[i] = low.twos ^ high.ones;
    fours[i] = gate<0x78>(high.twos, low.twos, high.ones);
    flips[i] = gate<0x00>(cell[i], cell[i]);
    if (rule.dead_differs_at_eight || rule.alive_differs_at_eight) {
      if (rule.dead_differs_at_eight) flips[i] = invert(cell[i]);
      if (rule.alive_differs_at_eight) flips[i] = flips[i] | low.ones;
      flips[i] = flips[i] & gate<0x80>(high.twos, low.twos, high.ones);
    }
  }
  V born[kCount];
  V survives[kCount];
  apply_gate<kCount>(rule.if_dead, fours, twos, ones, born);
  apply_gate<kCount>(rule.if_alive, fours, twos, ones, survives);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kCount; ++i) {
    out[i] = select_bits(cell[i], survives[i], born[i]) ^ flips[i];
  }
}

/// The working space of a gate program that runs on `kCount` vectors at a time.
///
/// The nine inputs overlap, as three lines with a vector more at each end. The lines are the rows
/// of the 3×3 square or, if `kLinesAreColumns`, its columns.
template <class V, int kCount, bool kLinesAreColumns>
class ProgramMachine {
 public:
  [[nodiscard]] HWY_INLINE V* line(int index) { return memory_ + index * kLine; }

  HWY_NOINLINE const V* run(const GateProgram& program) {
    V* out = memory_ + 3 * kLine;
    V result[kCount] = {};
    for (const GateProgram::Gate& step : program.gates) {
      if (!step.b_is_previous) {
#pragma GCC unroll 16
        for (int i = 0; i < kCount; ++i) result[i] = memory_[kStarts[step.b] + i];
      }
      apply_gate<kCount>(step.table, memory_ + kStarts[step.a], result, memory_ + kStarts[step.c],
                         result);
      if (step.is_stored) {
#pragma GCC unroll 16
        for (int i = 0; i < kCount; ++i) out[i] = result[i];
      }
      out += kCount;
    }
    return out - kCount;
  }

 private:
  static constexpr int kLine = kCount + 2;
  static constexpr auto kStarts = [] {
    std::array<std::uint16_t, GateProgram::kInputs + GateProgram::kMaxGates> starts{};
    for (int slot = 0; slot < std::ssize(starts); ++slot) {
      const int input =
          kLinesAreColumns ? slot % 3 * kLine + slot / 3 : slot / 3 * kLine + slot % 3;
      starts[slot] =
          slot < GateProgram::kInputs ? input : 3 * kLine + (slot - GateProgram::kInputs) * kCount;
    }
    return starts;
  }();

  V memory_[3 * kLine + GateProgram::kMaxGates * kCount];
};

/// Generations: moves the bits of each state on, given where the rule says live, and returns the
/// cells now in state 1. Planes lie `stride` vectors apart.
template <class V>
HWY_INLINE V decay(const BitRule& rule, V lives, V was_alive, const V* before, V* after,
                   std::ptrdiff_t stride) {
  V occupied = before[0];
  for (int p = 1; p < rule.planes; ++p) occupied = occupied | before[p * stride];
  V carry = select_bits(occupied, invert(was_alive & lives), lives);
  // No state passes the count, so one that has all of its bits is equal to it.
  V wraps = carry;
  for (int p = 0; p < rule.planes; ++p) {
    const V bit = before[p * stride];
    after[p * stride] = bit ^ carry;
    if ((rule.states >> p & 1) != 0) wraps = wraps & (bit ^ carry);
    carry = carry & bit;
  }
  if (rule.states != 1 << rule.planes) {
    for (int p = 0; p < rule.planes; ++p) after[p * stride] = after[p * stride] & invert(wraps);
  }
  return lives & (was_alive | invert(occupied));
}

}  // namespace gladder::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
