#pragma once

// Which build of the kernels runs. Highway compiles them once for each target, but the choice is
// made here: loading Highway's shared library would cost more than most commands take.

#include <array>
#include <string_view>
#include <vector>

namespace gladder::life {

enum class Simd { avx512, avx2, baseline };

/// One entry for each value of Simd; null where this architecture has no such target.
template <class Function>
using PerSimd = std::array<Function*, 3>;

template <class Function>
Function* build_for(Simd simd, const PerSimd<Function>& builds) {
  return builds[static_cast<std::size_t>(simd)];
}

[[nodiscard]] std::string_view name_of(Simd simd);
/// The targets that this CPU can run, the best first.
[[nodiscard]] std::vector<Simd> supported_simd();
/// The best of them, unless $GLADDER_SIMD names another. Throws InputError for a wrong name.
[[nodiscard]] Simd chosen_simd();

}  // namespace gladder::life

/// For the end of a kernel file: the PerSimd of a function that it defines for each target.
#define GLADDER_PER_SIMD(function) \
  {HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), &HWY_STATIC_DISPATCH(function)}
