#pragma once

#include <algorithm>

#include "gladder/life/geometry.h"

namespace gladder::life {

/// The smallest box that holds both.
[[nodiscard]] inline Box box_around(const Box& a, const Box& b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

[[nodiscard]] inline Box widened(const Box& box, const BigInt& margin) {
  return {box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

}  // namespace gladder::life
