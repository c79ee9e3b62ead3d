#pragma once

#include <cstdint>
#include <optional>

#include "gladder/life/replay.h"
#include "replay/film.h"

namespace gladder::life {

/// After the last frame comes frame `start` again, moved by `shift`.
struct FilmLoop {
  std::int64_t start = 0;
  Point shift = {};
  /// False if only the cells in the window were seen to repeat, and only as far as the run went.
  bool is_proved = true;
};

struct RecordingPlan {
  std::int64_t frames = 1;
  BigInt every = 1;
  /// Above 0, the film's cells are blocks of 2^shrink a side, and their states are shades.
  int shrink = 0;
};

struct Recording {
  RecordingPlan plan;
  Film film;
  std::optional<FilmLoop> loop = {};
  /// What the first frames take up, for the first view.
  std::optional<Box> opening = {};
};

/// Runs the document until it has the frames of the plan, they loop, or the film is full.
[[nodiscard]] Recording record_run(const Document& document, const RecordingPlan& plan,
                                   const ReplayOptions& options, const Context& context);
/// The same for a document that is a space-time diagram, of which the frames show ever more rows.
[[nodiscard]] Recording record_diagram(const Document& diagram, const RecordingPlan& plan,
                                       const ReplayOptions& options, const Context& context);

}  // namespace gladder::life
