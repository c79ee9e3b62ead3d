#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gladder/life/render.h"
#include "render/hexagons.h"
#include "render/period_key.h"

namespace gladder::life {

inline constexpr std::int64_t kMostPicturePixels = std::int64_t{1} << 28;

/// Throws InputError unless a frame of an animation can last so long.
void require_frame_time(int milliseconds);
/// Throws InputError if the pattern has a state that the rule lacks.
void require_states_of(const Rule& rule, const Pattern& pattern);

/// How many of the bytes that `sample_in_colour` gives stand for each live state.
[[nodiscard]] inline int densities_for_each_state(const Rule& rule) {
  return UINT8_MAX / (rule.states() - 1);
}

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

  [[nodiscard]] int width() const { return std::max(cells_width + (has_grid ? 1 : 0), key.width); }
  [[nodiscard]] int height() const { return cells_height + (has_grid ? 1 : 0) + key.height; }

  /// An index into `colours` for each block, and for each pixel.
  [[nodiscard]] std::vector<std::uint8_t> blocks(const Pattern& pattern) const;
  [[nodiscard]] std::vector<std::uint8_t> pixels(const Pattern& pattern) const;

  Box window;
  Viewport viewport;
  int scale = 1;
  std::optional<HexagonLayout> hexagons;
  /// In pixels, without the key and the last line of a grid.
  int cells_width = 0;
  int cells_height = 0;
  bool has_grid = false;
  std::vector<Colour> colours;
  std::uint8_t grid_index = 0;
  PeriodKey key;
  Reservation memory;

 private:
  void add_overlays(const PictureOptions& options);
  void paint_squares(std::span<const std::uint8_t> shades, std::span<std::uint8_t> picture) const;
  void paint_hexagons(std::span<const std::uint8_t> shades, std::span<std::uint8_t> picture) const;

  Rule rule_;
  /// The colour of each block that the envelope or the periods cover, or 0. Empty without them.
  std::vector<std::uint8_t> overlay_;
  std::uint8_t envelope_index_ = 0;
  /// The index into `colours` of each byte that `sample` gives.
  std::vector<std::uint8_t> index_of_shade_;
};

}  // namespace gladder::life
