#include "render/picture_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "gladder/error.h"
#include "pattern/boxes.h"

namespace gladder::life {
namespace {

constexpr int kMostPictureSide = 65'535;
constexpr int kMostFittedScale = 24;
constexpr int kLeastGridScale = 3;
constexpr int kMostShrink = 1 << 20;
constexpr std::size_t kMostPeriods = 200;

Box window_around(std::span<const Pattern> frames, const PictureOptions& options) {
  std::vector<Pattern> shown(frames.begin(), frames.end());
  shown.push_back(options.envelope);
  for (const auto& [period, cells] : options.periods) shown.push_back(cells);
  std::optional<Box> all;
  for (const Pattern& part : shown) {
    const auto box = part.bounds();
    if (!box) continue;
    all = all ? box_around(*all, *box) : *box;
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

void require_frame_time(int milliseconds) {
  // Browsers slow down any frame of a GIF that is shorter.
  if (milliseconds < 20 || milliseconds > 600'000)
    throw InputError(fmt::format("a frame lasts from 20 to 600,000 ms, not {}", milliseconds));
}

void require_states_of(const Rule& rule, const Pattern& pattern) {
  if (pattern.highest_state() < rule.states()) return;
  throw InputError(fmt::format("the pattern has state {}, which the rule {} lacks",
                               pattern.highest_state(), rule.name()));
}

std::optional<Box> board_of(const Topology& grid) {
  if (grid.width() == 0 || grid.height() == 0) return std::nullopt;
  const Point& corner = grid.corner();
  return Box{corner.x, corner.y, corner.x + grid.width() - 1, corner.y + grid.height() - 1};
}

PictureLayout::PictureLayout(std::span<const Pattern> frames, const Rule& rule,
                             const PictureOptions& options)
    : window(options.window ? *options.window : window_around(frames, options)),
      scale(options.scale.value_or(1)),
      memory(options.memory),
      rule_(rule) {
  require_picture_option("size", options.size, 1, kMostPictureSide);
  require_picture_option("scale", scale, 1, kMostPictureSide);
  require_picture_option("shrink", options.shrink.value_or(0), 0, kMostShrink);
  if (options.periods.size() > kMostPeriods ||
      (!options.periods.empty() && options.periods.begin()->first < 1)) {
    throw InputError(fmt::format("a picture shows up to {} periods, each 1 or more", kMostPeriods));
  }
  for (const Pattern& frame : frames) require_states_of(rule, frame);

  // Hexagons lean, and so take more room across.
  Box leaning = window;
  if (options.hexagons && window.width() > 0) leaning.right += window.height() / 2;
  viewport = Viewport::covering(leaning, options.size, options.size);
  if (options.scale || options.shrink) {
    viewport.shrink = options.shrink.value_or(0);
  } else if (viewport.shrink == 0) {
    scale = std::min(options.size / std::max(viewport.columns, viewport.rows), kMostFittedScale);
  }
  has_grid = options.grid && scale >= kLeastGridScale;

  const BigInt columns = ((window.width() - 1) >> viewport.shrink) + 1;
  const BigInt rows = ((window.height() - 1) >> viewport.shrink) + 1;
  const BigInt across = columns + (options.hexagons ? rows / 2 : 0);
  if (std::max(across, rows) * scale + (has_grid ? 1 : 0) > kMostPictureSide ||
      across * rows * scale * scale > kMostPicturePixels) {
    throw LimitError(
        "the picture would have more than 2^28 pixels, or 65,535 a side; choose a smaller window "
        "or scale, or give no scale to have it fitted");
  }
  viewport.columns = static_cast<int>(*columns.to_int64());
  viewport.rows = static_cast<int>(*rows.to_int64());
  cells_width = viewport.columns * scale;
  cells_height = viewport.rows * scale;
  if (options.hexagons) {
    hexagons = {viewport.columns, viewport.rows};
    cells_width = static_cast<int>(std::ceil(hexagons->width() * scale));
    cells_height = static_cast<int>(std::ceil(hexagons->height() * scale));
  }
  // The blocks, any overlay, the pixels, and a frame of a GIF as it is encoded.
  const bool has_overlay = !options.envelope.empty() || !options.periods.empty();
  memory.resize((across * rows * ((has_overlay ? 2 : 1) + 2 * scale * scale)).to_double(),
                "a picture of this size");

  colours = palette_in_colour(rule, options.theme, viewport.shrink > 0);
  if (has_overlay) add_overlays(options);
  // A full palette has no room for the grid's colour, and the lines then take the background's.
  if (has_grid && colours.size() <= UINT8_MAX) {
    constexpr Colour kMidGrey = {128, 134, 144};
    grid_index = static_cast<std::uint8_t>(colours.size());
    colours.push_back(blend(colours.front(), kMidGrey, 0.22));
  }
}

void PictureLayout::add_overlays(const PictureOptions& options) {
  constexpr double kTintOfEnvelope = 0.3;
  constexpr Colour kEnvelopeBlue = {60, 130, 246};
  const Colour ink = colours[viewport.shrink > 0 ? densities_for_each_state(rule_) : 1];

  // The envelope, the key's text and the grid take a colour each. If that leaves too few,
  // neighbouring shades share one.
  const std::size_t shades = colours.size();
  const std::size_t kept = std::min(shades, UINT8_MAX + 1 - 3 - options.periods.size());
  index_of_shade_.resize(shades);
  for (std::size_t shade = 1; shade < shades; ++shade) {
    index_of_shade_[shade] =
        static_cast<std::uint8_t>(1 + ((shade - 1) * (kept - 1) / (shades - 1)));
    colours[index_of_shade_[shade]] = colours[shade];
  }
  colours.resize(kept);

  overlay_.resize(static_cast<std::size_t>(viewport.columns) * viewport.rows);
  const auto paint = [&](const Pattern& cells, Colour colour) {
    const std::vector<std::uint8_t> covered = sample(cells, viewport);
    for (std::size_t at = 0; at < covered.size(); ++at) {
      if (covered[at] != 0) overlay_[at] = static_cast<std::uint8_t>(colours.size());
    }
    colours.push_back(colour);
  };
  envelope_index_ = static_cast<std::uint8_t>(colours.size());
  paint(options.envelope, blend(colours.front(), kEnvelopeBlue, kTintOfEnvelope));
  if (options.periods.empty()) return;

  const int stators = options.periods.contains(1) ? 1 : 0;
  const int rotors = static_cast<int>(options.periods.size()) - stators;
  std::vector<std::int64_t> periods;
  for (const auto& [period, cells] : options.periods) {
    const int index = static_cast<int>(periods.size()) - stators;
    paint(cells, period == 1 ? ink : period_colour(index, rotors));
    periods.push_back(period);
  }
  key = PeriodKey::of(periods, envelope_index_ + 1, static_cast<std::uint8_t>(colours.size()),
                      width());
  colours.push_back(ink);
  if (height() > kMostPictureSide) {
    throw LimitError(
        "with its key the picture would be over 65,535 pixels high; choose a smaller window or "
        "scale");
  }
}

std::vector<std::uint8_t> PictureLayout::blocks(const Pattern& pattern) const {
  std::vector<std::uint8_t> shades = sample_in_colour(pattern, rule_, viewport);
  for (std::size_t at = 0; at < overlay_.size(); ++at) {
    // The periods lie over the pattern, and the envelope under it.
    const bool is_covered = shades[at] == 0 || overlay_[at] > envelope_index_;
    shades[at] = is_covered ? overlay_[at] : index_of_shade_[shades[at]];
  }
  return shades;
}

std::vector<std::uint8_t> PictureLayout::pixels(const Pattern& pattern) const {
  std::vector<std::uint8_t> shades = blocks(pattern);
  if (scale == 1 && key.pixels.empty() && !hexagons) return shades;
  std::vector<std::uint8_t> picture(static_cast<std::size_t>(width()) * height());
  hexagons ? paint_hexagons(shades, picture) : paint_squares(shades, picture);
  std::ranges::copy_backward(key.pixels, picture.end());
  return picture;
}

void PictureLayout::paint_squares(std::span<const std::uint8_t> shades,
                                  std::span<std::uint8_t> picture) const {
  const std::size_t stride = width();
  const int line = has_grid ? 1 : 0;
  for (int y = 0; has_grid && y <= cells_height; ++y)
    std::fill_n(&picture[y * stride], cells_width + 1, grid_index);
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
}

/// The grid takes each pixel whose left or upper neighbour lies in another hexagon.
void PictureLayout::paint_hexagons(std::span<const std::uint8_t> shades,
                                   std::span<std::uint8_t> picture) const {
  const std::size_t stride = width();
  std::vector<std::optional<int>> above(stride);
  for (int y = 0; y < height() - key.height; ++y) {
    std::optional<int> before;
    for (int x = 0; x < width(); ++x) {
      const std::optional<int> block = hexagons->block_at((x + 0.5) / scale, (y + 0.5) / scale);
      const bool is_line = has_grid && (block != before || block != above[x]);
      picture[(y * stride) + x] = is_line ? grid_index : block ? shades[*block] : 0;
      before = above[x] = block;
    }
  }
}

}  // namespace gladder::life
