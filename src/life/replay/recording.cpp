#include "replay/recording.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "gladder/error.h"
#include "pattern/boxes.h"
#include "pattern/operations.h"
#include "pattern/realignment.h"

namespace gladder::life {
namespace {

/// Notices when a run comes back to an earlier frame, in the same place or another.
class LoopFinder {
 public:
  LoopFinder(Automaton automaton, Pattern first, BigInt every, Context context)
      : automaton_(std::move(automaton)),
        first_(std::move(first)),
        every_(std::move(every)),
        context_(std::move(context)) {}

  /// Takes the frames in turn.
  std::optional<FilmLoop> loop_closed_by(const Pattern& frame) {
    const auto [earlier, is_new] = frames_.try_emplace(key_of(frame), count_++);
    if (is_new) return std::nullopt;
    // Frames may be large, so they are not kept. The earlier one is run again, to be sure.
    Simulation again(automaton_, first_, context_);
    again.advance(every_ * earlier->second);
    const Box from = again.bounds().value_or(Box{});
    const Box to = frame.bounds().value_or(Box{});
    const Point shift{to.left - from.left, to.top - from.top};
    if (again.pattern().shifted(shift.x, shift.y) != frame) return std::nullopt;
    return FilmLoop{earlier->second, shift};
  }

 private:
  /// Equal for frames that go on alike.
  [[nodiscard]] std::uint64_t key_of(const Pattern& frame) const {
    const std::size_t time = (frame.generation() % automaton_.period_in_time()).hash();
    const std::optional<Box> box = frame.bounds();
    if (!box) return time;
    const bool has_edges = automaton_.topology().edges() != Edges::plane;
    const auto place = [&](const BigInt& side) {
      return (has_edges ? side : side % automaton_.period_in_space()).hash();
    };
    return mix(mix(hash_of_shape(frame, *box), time), mix(place(box->left), place(box->top)));
  }

  Automaton automaton_;
  Pattern first_;
  BigInt every_;
  Context context_;
  std::int64_t count_ = 0;
  std::unordered_map<std::uint64_t, std::int64_t> frames_;
};

/// A cell for each block, whose state is the block's shade. Nullopt if there are too many.
std::optional<Pattern> in_blocks(const Pattern& cells, const Rule& rule, int shrink) {
  constexpr int kMostBlocksASide = 2048;
  const Box box = cells.bounds().value_or(Box{});
  const Box blocks{box.left >> shrink, box.top >> shrink, box.right >> shrink,
                   box.bottom >> shrink};
  if (std::max(blocks.width(), blocks.height()) > kMostBlocksASide) return std::nullopt;
  const Viewport viewport{{blocks.left << shrink, blocks.top << shrink},
                          static_cast<int>(*blocks.width().to_int64()),
                          static_cast<int>(*blocks.height().to_int64()),
                          shrink};
  std::vector<std::uint8_t> shades = sample_in_colour(cells, rule, viewport);
  // Eight densities are as many as the eye tells apart, and compress far better than 255.
  if (rule.states() == 2) {
    for (std::uint8_t& shade : shades)
      shade = static_cast<std::uint8_t>((1U << std::bit_width(shade)) - 1);
  }
  return Pattern::from_window(shades, viewport.columns).shifted(blocks.left, blocks.top);
}

/// Returns false if there is no room for it.
bool add_frame(Recording& recording, Pattern cells, const Rule& rule, const ReplayOptions& options,
               const Context& context) {
  constexpr std::size_t kOpeningFrames = 120;
  if (options.window) {
    NodeSource source(context, "the page");
    cells = crop(cells, *options.window, &source);
  }
  const int shrink = recording.plan.shrink;
  const std::optional<Pattern> shown = shrink == 0 ? cells : in_blocks(cells, rule, shrink);
  if (!shown || !recording.film.add(*shown)) return false;
  if (const auto box = cells.bounds(); box && recording.film.frames().size() <= kOpeningFrames)
    recording.opening = box_around(recording.opening.value_or(*box), *box);
  return true;
}

/// A gun never recurs, but a window on it does. It must have done so for half of the film.
void loop_within_window(Recording& recording) {
  const std::span<const Film::Frame> frames = recording.film.frames();
  for (std::size_t period = 1; period <= frames.size() / 4; ++period) {
    std::size_t start = frames.size() - period;
    while (start > 0 && frames[start - 1] == frames[start - 1 + period]) --start;
    if (start > frames.size() / 2) continue;
    recording.film.cut(start + period);
    recording.loop = {.start = static_cast<std::int64_t>(start), .is_proved = false};
    return;
  }
}

}  // namespace

Recording record_run(const Document& document, const RecordingPlan& plan,
                     const ReplayOptions& options, const Context& context) {
  Recording recording{plan, Film(context)};
  Context quiet = context;
  const auto keep_going = [&](double /*of_a_step*/) {
    return context.keep_going(static_cast<double>(recording.film.frames().size()) /
                              static_cast<double>(plan.frames));
  };
  quiet.progress = keep_going;
  const Automaton automaton(document.rule, document.topology);
  Simulation simulation(automaton, document.pattern, quiet, options.engine);
  LoopFinder finder(automaton, document.pattern, plan.every, quiet);
  bool seeks_loop = true;
  for (std::int64_t count = 0;; ++count) {
    if (!keep_going(0)) throw Interrupted();
    const Pattern frame = simulation.pattern();
    if (const auto loop = seeks_loop ? finder.loop_closed_by(frame) : std::nullopt) {
      // A window stays where it is, so a spaceship leaves it.
      seeks_loop = false;
      if (!options.window || loop->shift == Point{}) recording.loop = loop;
    }
    if (recording.loop || count == plan.frames ||
        !add_frame(recording, frame, document.rule, options, quiet)) {
      break;
    }
    simulation.advance(plan.every);
  }
  if (options.window && !recording.loop) loop_within_window(recording);
  return recording;
}

Recording record_diagram(const Document& diagram, const RecordingPlan& plan,
                         const ReplayOptions& options, const Context& context) {
  Recording recording{plan, Film(context)};
  Box shown = board_of(diagram.topology).value();
  for (std::int64_t count = 0; count < plan.frames; ++count) {
    if (!context.keep_going(static_cast<double>(count) / static_cast<double>(plan.frames)))
      throw Interrupted();
    shown.bottom = shown.top + options.start + plan.every * count;
    if (!add_frame(recording, diagram.pattern.cropped(shown), diagram.rule, options, context))
      break;
  }
  return recording;
}

}  // namespace gladder::life
