#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>

#include "gladder/context.h"
#include "gladder/life/document.h"
#include "gladder/life/render.h"
#include "gladder/life/simulation.h"

namespace gladder::life {

struct ReplayOptions {
  /// The first frame shows the pattern so many generations on.
  BigInt start = 0;
  /// The most frames, up to 10,000, and the generations from one to the next. If neither is given
  /// they are 1,000 and 1, or else what it takes to hold a whole period.
  std::optional<std::int64_t> frames = {};
  std::optional<BigInt> every = {};
  /// How long a frame lasts at first, from 20 to 600,000.
  int milliseconds = 80;
  /// The cells to keep. By default, all.
  std::optional<Box> window = {};
  /// By default, that of whoever opens the page.
  std::optional<Theme> theme = {};
  /// Shows the growing `space_time` diagram. That is the default for a one-dimensional rule.
  bool space_time = false;
  Engine engine = Engine::automatic;
};

/// What a page holds.
struct Replay {
  std::int64_t frames = 0;
  BigInt every = 1;
  /// The frame that follows the last, if the pattern recurs.
  std::optional<std::int64_t> loop_start = {};
  /// Whether more frames were wanted than fit.
  bool is_cut_short = false;
  /// If the cells themselves did not fit, the page shades squares of 2^shrink cells a side.
  int shrink = 0;
};

/// Runs the pattern, and writes a web page of under a million bytes that replays the run. It needs
/// no other file. A pattern that recurs loops without a seam, and a spaceship is followed.
///
/// Throws as Simulation does, or InputError for an option out of range. It has then written
/// nothing.
Replay render_html(std::ostream& out, const Document& document, const ReplayOptions& options = {},
                   const Context& context = {});

}  // namespace gladder::life
