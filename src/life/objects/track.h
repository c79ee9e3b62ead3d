#pragma once

// Following spaceships without running them.

#include <cstdint>
#include <numeric>

#include "gladder/life/objects.h"

namespace gladder::life {

/// The recurrence in lowest terms: equal for things that keep pace with each other.
[[nodiscard]] inline Recurrence velocity_of(const Recurrence& motion) {
  const std::int64_t factor = std::gcd(motion.period, std::gcd(motion.dx, motion.dy));
  return {motion.period / factor, motion.dx / factor, motion.dy / factor};
}

/// A rectangle that glides at an object's average velocity and always holds the object.
template <class Rectangle>
struct Track {
  Rectangle box;
  Recurrence motion;
};

/// Whether two things never meet: along one axis, the near side of one is at least `distance` past
/// the far side of the other, and they are not closing.
template <class Rectangle>
[[nodiscard]] bool stay_apart(const Track<Rectangle>& a, const Track<Rectangle>& b, int distance) {
  // The sign of b's velocity less a's.
  const std::int64_t across = (b.motion.dx * a.motion.period) - (a.motion.dx * b.motion.period);
  const std::int64_t down = (b.motion.dy * a.motion.period) - (a.motion.dy * b.motion.period);
  return (across >= 0 && a.box.right + distance <= b.box.left) ||
         (across <= 0 && b.box.right + distance <= a.box.left) ||
         (down >= 0 && a.box.bottom + distance <= b.box.top) ||
         (down <= 0 && b.box.bottom + distance <= a.box.top);
}

}  // namespace gladder::life
