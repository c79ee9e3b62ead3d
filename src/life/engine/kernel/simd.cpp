#include "engine/kernel/simd.h"

#include <fmt/format.h>
#include <strings.h>

#include <cstdlib>
#include <string>

#include "gladder/error.h"
#include "gladder/life/simulation.h"
#include "text_input.h"

namespace gladder::life {

std::string_view name_of(Simd simd) {
  if (simd == Simd::avx512) return "AVX-512";
  if (simd == Simd::avx2) return "AVX2";
#ifdef __aarch64__
  return "NEON";
#else
  return "baseline";
#endif
}

std::vector<Simd> supported_simd() {
  std::vector<Simd> supported;
#ifdef __x86_64__
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  if (avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq")) {
    supported.push_back(Simd::avx512);
  }
  if (avx2) supported.push_back(Simd::avx2);
#endif
  supported.push_back(Simd::baseline);
  return supported;
}

Simd chosen_simd() {
  const char* const wanted = std::getenv("GLADDER_SIMD");
  std::string choices;
  for (const Simd simd : supported_simd()) {
    const std::string name(name_of(simd));
    if (wanted == nullptr || *wanted == '\0' || strcasecmp(wanted, name.c_str()) == 0) return simd;
    choices += (choices.empty() ? "" : ", ") + name;
  }
  throw InputError(
      fmt::format("GLADDER_SIMD is '{}', but this CPU has only {}; unset it or name one",
                  excerpt(wanted), choices));
}

std::string_view simd_name() { return name_of(chosen_simd()); }

}  // namespace gladder::life
