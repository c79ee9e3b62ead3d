#pragma once

#include <algorithm>
#include <cstddef>

#include "gladder/big_int.h"

namespace gladder {

/// `part / whole`, also for counts that no double can hold. It is 1 if `whole` is 0.
[[nodiscard]] inline double ratio_of(const BigInt& part, const BigInt& whole) {
  const std::size_t scale = std::max<std::size_t>(whole.bit_width(), 1000) - 1000;
  return whole == 0 ? 1 : (part >> scale).to_double() / (whole >> scale).to_double();
}

}  // namespace gladder
