#pragma once

// Pictures of patterns. Each costs time in proportion to its pixels, however many cells it shows.

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "gladder/life/pattern.h"
#include "gladder/life/rule.h"
#include "gladder/life/topology.h"
#include "gladder/memory_budget.h"
#include "gladder/progress.h"

namespace gladder::life {

/// A rectangle of blocks, each a square of 2^shrink cells a side.
struct Viewport {
  /// The top-left cell of the top-left block.
  Point corner;
  int columns = 0;
  int rows = 0;
  int shrink = 0;

  /// The least shrunk viewport that covers `box` with at most so many blocks, both 1 or more.
  [[nodiscard]] static Viewport covering(const Box& box, int most_columns, int most_rows);
};

/// A byte for each block, row by row: the cell's state if `shrink` is 0, and otherwise the share of
/// live cells in 255ths, rounded up. Blocks of 32 cells a side or more may be off by half a block.
/// Throws InputError for a negative member, and LimitError beyond 2^28 blocks.
[[nodiscard]] std::vector<std::uint8_t> sample(const Pattern& pattern, const Viewport& viewport);

enum class Theme { light, dark };

/// The colour of each byte that `sample` can give, for a viewport that is `shrunk` or not. The
/// rule's own colours win over the theme's.
[[nodiscard]] std::vector<Colour> palette(const Rule& rule, Theme theme, bool shrunk);

/// As `sample` and `palette`, but under a rule of more than two states a shrunk block keeps the
/// colour of one of its states: of a state that most of its live cells have, if there is one, or
/// from 32 cells a side that of its fullest part. Its byte is 1 + (state - 1) × n + a density below
/// n, where n is 255 ÷ (states - 1), rounded down. All pictures are drawn so.
[[nodiscard]] std::vector<std::uint8_t> sample_in_colour(const Pattern& pattern, const Rule& rule,
                                                         const Viewport& viewport);
[[nodiscard]] std::vector<Colour> palette_in_colour(const Rule& rule, Theme theme, bool shrunk);

/// The window that shows a whole grid; nullopt if either of its sides is infinite.
[[nodiscard]] std::optional<Box> board_of(const Topology& grid);

struct PictureOptions {
  /// By default, all the cells and a margin of one.
  std::optional<Box> window = {};
  /// A block of 2^shrink cells a side takes `scale` pixels a side. If neither is given, the window
  /// is fitted into `size` pixels a side, with at most 24 to a cell.
  std::optional<int> scale = {};
  std::optional<int> shrink = {};
  int size = 800;
  /// Lines between the blocks, if those have 3 pixels a side or more.
  bool grid = false;
  Theme theme = Theme::light;
  /// The pixels count against this while they are drawn.
  MemoryBudget memory = {};
  /// Cells to tint where the pattern is dead, such as those that `envelope` gives.
  Pattern envelope = {};
  /// Cells to paint over the pattern, such as those that `cell_periods` gives. Each of up to 200
  /// periods has a colour, which a key explains. The key adds to the picture's size.
  std::map<std::int64_t, Pattern> periods = {};
  /// Draws the blocks as hexagons `scale` pixels wide, for a rule that `is_hexagonal`. The window
  /// then leans to the right.
  bool hexagons = false;
};

/// These throw InputError for an empty window or a number out of range, and LimitError for a
/// picture of more than 2^28 pixels or 65,535 a side, or past its budget. If they do, they have
/// written nothing.
void render_png(std::ostream& out, const Pattern& pattern, const Rule& rule = {},
                const PictureOptions& options = {});
void render_svg(std::ostream& out, const Pattern& pattern, const Rule& rule = {},
                const PictureOptions& options = {});
/// An endless loop of one or more frames. GIF rounds `milliseconds` a frame to a multiple of 10.
void render_gif(std::ostream& out, std::span<const Pattern> frames, const Rule& rule = {},
                const PictureOptions& options = {}, int milliseconds = 80,
                const Progress& progress = {});

struct PopulationSample {
  BigInt generation;
  BigInt population;
};

/// An SVG plot of one or more samples, in order of generation.
void render_population_plot(std::ostream& out, std::span<const PopulationSample> series,
                            Theme theme = Theme::light);

}  // namespace gladder::life
