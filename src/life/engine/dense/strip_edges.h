#pragma once

#include <cstdint>
#include <vector>

#include "engine/dense/strip_layout.h"
#include "engine/kernel/strip_kernel.h"

namespace gladder::life {

/// All that the dense engine knows of the grid: what goes into the margins of strips and bands.
///
/// Dead edges and the plain torus fill margins of any depth. On the other grids the margin is one
/// cell, and the ghosts around the board are copied one by one.
class StripEdges {
 public:
  [[nodiscard]] static bool allows_deep_margins(const Topology& topology);

  StripEdges(const StripLayout& layout, const Topology& topology);

  /// Adds the seams and walls of a strip to a sweep of it.
  void describe(std::int64_t strip, Sweep& sweep) const;
  /// These two, in this order, fill the margins that a sweep does not fill by itself.
  void refresh_ghosts(std::uint64_t* board) const;
  void refresh_margins(std::uint64_t* strip) const;

 private:
  struct Copy {
    std::int64_t to = 0;
    std::int64_t from = 0;
  };
  struct Ghost {
    BitPlace to;
    BitPlace from;
  };
  struct Strip {
    std::vector<Seam> seams;
    std::vector<Wall> walls;
  };

  void plan_strip(std::int64_t strip, bool wraps, bool walled);
  void plan_bands(bool wraps, bool walled);

  StripLayout layout_;
  std::vector<Strip> strips_;
  std::vector<Copy> margin_rows_;  // Of one lane, in words from the start of a strip.
  std::vector<std::uint8_t> dead_lanes_;
  std::vector<Ghost> ghosts_;
};

}  // namespace gladder::life
