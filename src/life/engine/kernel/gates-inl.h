// Three-input gates on whole vectors: one instruction with AVX-512, at most four elsewhere.
//
// Like every "-inl.h" file, this is compiled once for each SIMD target; the guard flips with it.
#if defined(GLADDER_GATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLADDER_GATES_INL_H
#undef GLADDER_GATES_INL_H
#else
#define GLADDER_GATES_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace gladder::life::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr bool kHasTernaryGate = HWY_TARGET == HWY_AVX3;

/// The widest vector of the target.
using WordsTag = hn::ScalableTag<std::uint64_t>;
using Words = hn::Vec<WordsTag>;

/// Eight rows of 32 cells. Highway has no type of one shape on all targets, so this is the
/// compiler's own, which it splits where the registers are narrower.
using EightRows = std::uint32_t __attribute__((vector_size(32)));

HWY_INLINE Words invert(Words bits) { return hn::Not(bits); }
HWY_INLINE EightRows invert(EightRows bits) { return ~bits; }

/// Bit 2b + c of the table is the output.
template <unsigned kTable, class V>
HWY_INLINE V gate(V b, V c) {
  if constexpr (kTable == 0b0000) return b & invert(b);
  if constexpr (kTable == 0b0010) return invert(b) & c;
  if constexpr (kTable == 0b0100) return b & invert(c);
  if constexpr (kTable == 0b0110) return b ^ c;
  if constexpr (kTable == 0b1000) return b & c;
  if constexpr (kTable == 0b1010) return c;
  if constexpr (kTable == 0b1100) return b;
  if constexpr (kTable == 0b1110) return b | c;
  if constexpr (kTable % 2 == 1) return invert(gate < kTable ^ 0b1111 > (b, c));
}

// Bit 4a + 2b + c of the table is the output.
#if HWY_TARGET == HWY_AVX3
template <unsigned kTable>
HWY_INLINE Words gate(Words a, Words b, Words c) {
  return Words{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, kTable)};
}
template <unsigned kTable>
HWY_INLINE EightRows gate(EightRows a, EightRows b, EightRows c) {
  return EightRows(_mm256_ternarylogic_epi32(__m256i(a), __m256i(b), __m256i(c), kTable));
}
#else
template <unsigned kTable, class V>
HWY_INLINE V gate(V a, V b, V c) {
  constexpr unsigned kIfClear = kTable % 16;
  constexpr unsigned kIfSet = kTable / 16;
  if constexpr (kIfSet == 0) {
    return invert(a) & gate<kIfClear>(b, c);
  } else {
    return gate<kIfClear>(b, c) ^ (a & gate < kIfClear ^ kIfSet > (b, c));
  }
}
#endif

template <class V>
HWY_INLINE V select_bits(V choice, V if_set, V if_clear) {
  return gate<0xca>(choice, if_set, if_clear);
}

#ifdef GLADDER_COMPACT_GATES
/// The same as below without the jump, which takes minutes to compile under a sanitizer.
template <std::size_t kCount, class V>
HWY_NOINLINE void apply_gate(std::uint8_t table, const V* a, const V* b, const V* c, V* out) {
  for (std::size_t i = 0; i < kCount; ++i) {
    V sum = gate<0>(a[i], b[i]);
    for (unsigned row = 0; row < 8; ++row) {
      if ((table >> row & 1) == 0) continue;
      sum = sum | ((row >= 4 ? a[i] : invert(a[i])) & (row % 4 >= 2 ? b[i] : invert(b[i])) &
                   (row % 2 == 1 ? c[i] : invert(c[i])));
    }
    out[i] = sum;
  }
}
#else
template <unsigned kTable, class V, std::size_t... kIndices>
HWY_INLINE void gate_each(const V* a, const V* b, const V* c, V* out,
                          std::index_sequence<kIndices...>) {
  ((out[kIndices] = gate<kTable>(a[kIndices], b[kIndices], c[kIndices])), ...);
}

/// Applies a gate whose table is known only at run time to `kCount` vectors.
///
/// The jump goes the same way every time and costs no vector unit, so this is as good as compiling
/// the rule, without a compiler.
template <std::size_t kCount, class V>
HWY_INLINE void apply_gate(std::uint8_t table, const V* a, const V* b, const V* c, V* out) {
#define GLADDER_CASE(n)                                               \
  case (n):                                                           \
    gate_each<(n)>(a, b, c, out, std::make_index_sequence<kCount>()); \
    return;
#define GLADDER_CASES_4(n) \
  GLADDER_CASE(n) GLADDER_CASE((n) + 1) GLADDER_CASE((n) + 2) GLADDER_CASE((n) + 3)
#define GLADDER_CASES_16(n) \
  GLADDER_CASES_4(n) GLADDER_CASES_4((n) + 4) GLADDER_CASES_4((n) + 8) GLADDER_CASES_4((n) + 12)
#define GLADDER_CASES_64(n) \
  GLADDER_CASES_16(n)       \
  GLADDER_CASES_16((n) + 16) GLADDER_CASES_16((n) + 32) GLADDER_CASES_16((n) + 48)
  switch (table) {
    GLADDER_CASES_64(0)
    GLADDER_CASES_64(64)
    GLADDER_CASES_64(128)
    GLADDER_CASES_64(192)
    default:
      __builtin_unreachable();
  }
#undef GLADDER_CASES_64
#undef GLADDER_CASES_16
#undef GLADDER_CASES_4
#undef GLADDER_CASE
}
#endif

}  // namespace gladder::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
