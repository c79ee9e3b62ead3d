#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gladder::life {

/// A square of each period's colour with its number beside it, in rows. It is made of pixels, so
/// that every format shows the same and none needs a font.
struct PeriodKey {
  /// The periods have the colours from `first_colour` on, and the paper has colour 0. The key is
  /// wider than `least_width` only if one entry is.
  [[nodiscard]] static PeriodKey of(std::span<const std::int64_t> periods, int first_colour,
                                    std::uint8_t text_colour, int least_width);

  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

}  // namespace gladder::life
