#include "render/picture_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "gladder/error.h"

namespace gladder::life {
namespace {

constexpr int kMostPictureSide = 65'535;
constexpr int kMostFittedScale = 24;
constexpr int kLeastGridScale = 3;
constexpr int kMostShrink = 1 << 20;

Box window_around(std::span<const Pattern> frames) {
  std::optional<Box> all;
  for (const Pattern& frame : frames) {
    const auto box = frame.bounds();
    if (!box) continue;
    all = !all ? *box
               : Box{std::min(all->left, box->left), std::min(all->top, box->top),
                     std::max(all->right, box->right), std::max(all->bottom, box->bottom)};
  }
  const Box cells = all.value_or(Box{});
  return {cells.left - 1, cells.top - 1, cells.right + 1, cells.bottom + 1};
}

void require_picture_option(std::string_view name, int value, int least, int most) {
  if (value >= least && value <= most) return;
  throw InputError(
      fmt::format("a picture's {} is from {} to {}, not {}", name, least, most, value));
}

}  // namespace

std::optional<Box> board_of(const Topology& grid) {
  if (grid.width() == 0 || grid.height() == 0) return std::nullopt;
  const Point& corner = grid.corner();
  return Box{corner.x, corner.y, corner.x + grid.width() - 1, corner.y + grid.height() - 1};
}

PictureLayout::PictureLayout(std::span<const Pattern> frames, const Rule& rule,
                             const PictureOptions& options)
    : window(options.window ? *options.window : window_around(frames)),
      scale(options.scale.value_or(1)),
      memory(options.memory) {
  require_picture_option("size", options.size, 1, kMostPictureSide);
  require_picture_option("scale", scale, 1, kMostPictureSide);
  require_picture_option("shrink", options.shrink.value_or(0), 0, kMostShrink);
  for (const Pattern& frame : frames) {
    if (frame.highest_state() < rule.states()) continue;
    throw InputError(fmt::format("the pattern has state {}, which the rule {} lacks",
                                 frame.highest_state(), rule.name()));
  }

  viewport = Viewport::covering(window, options.size, options.size);
  if (options.scale || options.shrink) {
    viewport.shrink = options.shrink.value_or(0);
  } else if (viewport.shrink == 0) {
    scale = std::min(options.size / std::max(viewport.columns, viewport.rows), kMostFittedScale);
  }
  has_grid = options.grid && scale >= kLeastGridScale;

  const BigInt columns = ((window.width() - 1) >> viewport.shrink) + 1;
  const BigInt rows = ((window.height() - 1) >> viewport.shrink) + 1;
  if (std::max(columns, rows) * scale + (has_grid ? 1 : 0) > kMostPictureSide ||
      columns * rows * scale * scale > kMostPicturePixels) {
    throw LimitError(
        "the picture would have more than 2^28 pixels, or 65,535 a side; choose a smaller window "
        "or scale, or give no scale to have it fitted");
  }
  viewport.columns = static_cast<int>(*columns.to_int64());
  viewport.rows = static_cast<int>(*rows.to_int64());
  // The blocks, the pixels, and a frame of a GIF as it is encoded.
  memory.resize((columns * rows * (1 + 2 * scale * scale)).to_double(), "a picture of this size");

  colours = palette(rule, options.theme, viewport.shrink > 0);
  // A full palette has no room for the grid's colour, and the lines then take the background's.
  if (has_grid && colours.size() <= UINT8_MAX) {
    constexpr Colour kMidGrey = {128, 134, 144};
    grid_index = static_cast<std::uint8_t>(colours.size());
    colours.push_back(blend(colours.front(), kMidGrey, 0.22));
  }
}

std::vector<std::uint8_t> PictureLayout::pixels(const Pattern& pattern) const {
  std::vector<std::uint8_t> shades = sample(pattern, viewport);
  if (scale == 1) return shades;
  const std::size_t stride = width();
  const int line = has_grid ? 1 : 0;
  std::vector<std::uint8_t> picture(stride * height(), grid_index);
  for (int row = 0; row < viewport.rows; ++row) {
    std::uint8_t* first = &picture[(row * scale + line) * stride];
    for (int column = 0; column < viewport.columns; ++column) {
      std::fill_n(first + column * scale + line, scale - line,
                  shades[row * viewport.columns + column]);
    }
    for (int copy = 1; copy < scale - line; ++copy) {
      std::copy_n(first, stride, first + copy * stride);
    }
  }
  return picture;
}

}  // namespace gladder::life
