#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gladder/life/render.h"
#include "render/period_key.h"

namespace gladder::life {

inline constexpr std::int64_t kMostPicturePixels = std::int64_t{1} << 28;

/// The colour that is `share` of the way from one to another.
[[nodiscard]] Colour blend(Colour from, Colour to, double share);
/// The colour of one of `count` periods above 1, from purple for the shortest to blue for the
/// longest.
[[nodiscard]] Colour period_colour(int index, int count);
/// "#rrggbb".
[[nodiscard]] std::string css_colour(Colour colour);

/// What every format of picture works out from the options: where the cells go, in which colours.
struct PictureLayout {
  PictureLayout(std::span<const Pattern> frames, const Rule& rule, const PictureOptions& options);

  [[nodiscard]] int width() const { return std::max(pixels_for(viewport.columns), key.width); }
  [[nodiscard]] int height() const { return pixels_for(viewport.rows) + key.height; }

  /// An index into `colours` for each block, and for each pixel.
  [[nodiscard]] std::vector<std::uint8_t> blocks(const Pattern& pattern) const;
  [[nodiscard]] std::vector<std::uint8_t> pixels(const Pattern& pattern) const;

  Box window;
  Viewport viewport;
  int scale = 1;
  bool has_grid = false;
  std::vector<Colour> colours;
  std::uint8_t grid_index = 0;
  PeriodKey key;
  Reservation memory;

 private:
  [[nodiscard]] int pixels_for(int count) const { return (count * scale) + (has_grid ? 1 : 0); }
  void add_overlays(const PictureOptions& options);

  /// The colour of each block that the envelope or the periods cover, or 0. Empty without them.
  std::vector<std::uint8_t> overlay_;
  std::uint8_t envelope_index_ = 0;
  /// The index into `colours` of each byte that `sample` gives.
  std::vector<std::uint8_t> index_of_shade_;
};

}  // namespace gladder::life
