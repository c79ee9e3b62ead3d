#pragma once

#include <cstdint>
#include <vector>

namespace gladder::life {

/// Each once, in rising order.
[[nodiscard]] inline std::vector<std::int64_t> prime_factors(std::int64_t number) {
  std::vector<std::int64_t> primes;
  for (std::int64_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) primes.push_back(factor);
    while (number % factor == 0) number /= factor;
  }
  if (number > 1) primes.push_back(number);
  return primes;
}

}  // namespace gladder::life
