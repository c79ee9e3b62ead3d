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
};

// A three-input gate overwrites its first input, and a copy of a register costs as much as a gate.
// So wherever it can be done, that input is one that nothing needs afterwards.

/// Overwrites `first` and `last`.
template <class V>
HWY_INLINE LineSum<V> add_line(V first, V middle, V last) {
  if constexpr (kHasTernaryGate) {
    const V ones = gate<0x96>(first, middle, last);
    return {ones, gate<0xd4>(last, middle, ones)};
  } else {
    const V odd = middle ^ last;
    return {first ^ odd, (middle & last) | (first & odd)};
  }
}

/// B3/S23 for two cells side by side, which lie in the middle two of four lines and share their
/// sum. With `add_line`, a cell takes 8 three-input gates or 17.5 two-input gates.
template <class V>
HWY_INLINE void conway(const LineSum<V>* lines, V& first, V& second) {
  const LineSum<V> a = lines[0];
  const LineSum<V> b = lines[1];
  const LineSum<V> c = lines[2];
  const LineSum<V> d = lines[3];
  if constexpr (kHasTernaryGate) {
    // A SAT solver found these gates, so the values between them have no meaning to name. They
    // leave `c` and `d` whole, for the next two cells.
    const V both_twos = b.twos & c.twos;
    const V x = gate<0x43>(b.ones, c.ones, both_twos);
    const V y = gate<0xf8>(both_twos, c.ones, x);
    const V z = gate<0xe9>(b.twos, c.twos, y);
    const V p = gate<0x1c>(a.ones, x, first);
    first = gate<0x85>(gate<0xbc>(a.twos, z, y ^ p), first, p);
    const V q = gate<0x83>(z, d.twos, gate<0x4f>(y, x, d.ones));
    second = gate<0x4a>(gate<0x34>(x, d.ones, second), second, q);
  } else {
    const V ones = b.ones ^ c.ones;
    const LineSum<V> high = add_line(b.ones & c.ones, b.twos, c.twos);
    // Half the total, rounded up, is 2 for a total of 3 or 4; and 4 needs a live cell.
    const auto next = [&](const LineSum<V>& outer, V cell) HWY_ATTR {
      const V misses_two = high.ones ^ outer.twos ^ (ones | outer.ones);
      const V is_near_two = high.twos ^ (high.ones | outer.twos);
      return gate<0b0010>(misses_two, is_near_two) & ((ones ^ outer.ones) | cell);
    };
    first = next(a, first);
    second = next(d, second);
  }
}

/// Any B/S rule, on `kCount` vectors: the low three bits of the sum go through one gate for dead
/// cells and one for live cells.
template <std::size_t kCount, class V>
HWY_INLINE void totalistic(BitRule::Totalistic rule, const LineSum<V>* lines, V* cells) {
  V ones[kCount];
  V twos[kCount];
  V fours[kCount];
  V carries[kCount];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kCount; ++i) {
    const LineSum<V> low = add_line(lines[i].ones, lines[i + 2].ones, lines[i + 1].ones);
    const LineSum<V> high = add_line(lines[i].twos, lines[i + 2].twos, lines[i + 1].twos);
    ones[i] = low.ones;
    twos[i] = low.twos ^ high.ones;
    carries[i] = high.twos;
    fours[i] = gate<0x6a>(low.twos, high.ones, high.twos);
  }
  V born[kCount];
  V survives[kCount];
  apply_gate<kCount>(rule.if_dead, fours, twos, ones, born);
  apply_gate<kCount>(rule.if_alive, fours, twos, ones, survives);
  if (HWY_UNLIKELY(rule.dead_differs_at_eight || rule.alive_differs_at_eight)) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kCount; ++i) {
      const V eights = gate<0b0010>(fours[i], carries[i]);
      if (rule.dead_differs_at_eight) born[i] = born[i] ^ eights;
      if (rule.alive_differs_at_eight) survives[i] = survives[i] ^ (eights & ones[i]);
    }
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kCount; ++i) cells[i] = select_bits(cells[i], survives[i], born[i]);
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
