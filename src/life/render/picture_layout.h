#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gladder/life/render.h"

namespace gladder::life {

inline constexpr std::int64_t kMostPicturePixels = std::int64_t{1} << 28;

/// The colour that is `share` of the way from one to another.
[[nodiscard]] Colour blend(Colour from, Colour to, double share);
/// "#rrggbb".
[[nodiscard]] std::string css_colour(Colour colour);

/// What every format of picture works out from the options: where the cells go, in which colours.
struct PictureLayout {
  PictureLayout(std::span<const Pattern> frames, const Rule& rule, const PictureOptions& options);

  [[nodiscard]] int width() const { return viewport.columns * scale + (has_grid ? 1 : 0); }
  [[nodiscard]] int height() const { return viewport.rows * scale + (has_grid ? 1 : 0); }

  /// An index into `colours` for each pixel.
  [[nodiscard]] std::vector<std::uint8_t> pixels(const Pattern& pattern) const;

  Box window;
  Viewport viewport;
  int scale = 1;
  bool has_grid = false;
  std::vector<Colour> colours;
  std::uint8_t grid_index = 0;
  Reservation memory;
};

}  // namespace gladder::life
