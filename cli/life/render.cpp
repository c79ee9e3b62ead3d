#include "gladder/life/render.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "gladder/life/analysis.h"
#include "gladder/life/replay.h"
#include "gladder/life/space_time.h"
#include "life/commands.h"
#include "life/options.h"
#include "life/picture_options.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

constexpr int kMostFrames = 10'000;

/// Reads "8", pixels to a cell, or "1/16", a pixel to 16 cells.
void set_scale(life::PictureOptions& options, const std::string& text) {
  const bool is_fraction = text.starts_with("1/");
  const BigInt number = parse_number("--scale", text.substr(is_fraction ? 2 : 0));
  if (is_fraction && number > 0 && number == BigInt::power_of_two(number.bit_width() - 1)) {
    options.shrink = static_cast<int>(number.bit_width() - 1);
  } else if (!is_fraction && number >= 1 && number <= 1000) {
    options.scale = static_cast<int>(*number.to_int64());
  } else {
    throw InputError(fmt::format(
        "--scale: '{}' is neither 1 to 1000 pixels a cell nor one over a power of two, as in 1/16",
        text));
  }
}

life::PictureOptions picture_options(const Arguments& arguments) {
  life::PictureOptions options{.window = window_option(arguments),
                               .grid = arguments.has("--grid"),
                               .theme = theme_option(arguments),
                               .memory = job_context(arguments).memory,
                               .hexagons = arguments.has("--hexagons")};
  options.size = static_cast<int>(arguments.integer("--size", 1, 16'384).value_or(options.size));
  if (const auto scale = arguments.text("--scale")) set_scale(options, *scale);
  return options;
}

std::string picture_format(const Arguments& arguments) {
  const auto output = arguments.text("--output");
  if (!output)
    throw InputError("name the picture with -o FILE.png, FILE.svg, FILE.gif or FILE.html");
  const std::string format =
      in_lower_case(arguments.text("--format").value_or(extension_of(*output)));
  if (format != "png" && format != "svg" && format != "gif" && format != "html") {
    throw InputError(
        fmt::format("{}: a picture is png, svg or gif, and a page is html; end the name so, or "
                    "give one to --format",
                    *output));
  }
  if (format == "html") return format;
  if (format == "gif" && arguments.has("--periods"))
    throw InputError("--periods: the map does not move; write to FILE.png or FILE.svg");
  if (format != "svg" && output == "-" && is_terminal(Stream::kOut)) {
    throw InputError(fmt::format("{} is not text; write it with -o FILE", format));
  }
  for (const char* option : {"--frames", "--every", "--delay"}) {
    if (format != "gif" && arguments.has(option)) {
      throw InputError(
          fmt::format("{}: only a GIF or a page moves; write to FILE.gif or FILE.html", option));
    }
  }
  return format;
}

/// The generations that the frames show, counted from the pattern's own.
struct FrameTimes {
  BigInt start;
  BigInt every;
  std::int64_t count;
};

FrameTimes frame_times(const Arguments& arguments, bool is_moving) {
  FrameTimes times{arguments.big_count("--generations").value_or(0),
                   arguments.big_count("--every").value_or(1),
                   arguments.integer("--frames", 1, kMostFrames).value_or(is_moving ? 60 : 1)};
  if (times.every == 0) throw InputError("--every: must be 1 or more");
  return times;
}

/// Turns the document into its space-time diagram, and returns that as it grows.
std::vector<life::Pattern> diagram_frames(life::Document& document, const Arguments& arguments,
                                          const FrameTimes& times) {
  const auto& [start, every, count] = times;
  ProgressBar bar("Running");
  Context context = job_context(arguments);
  context.progress = bar.callback();
  document = life::space_time(
      document, (start + every * (count - 1)).to_int64().value_or(INT64_MAX), context);
  life::Box shown = board_of(document.topology).value();
  std::vector<life::Pattern> frames;
  for (std::int64_t frame = 0; frame < count; ++frame) {
    shown.bottom = shown.top + start + every * frame;
    frames.push_back(document.pattern.cropped(shown));
  }
  return frames;
}

std::vector<life::Pattern> run_frames(const life::Document& document, const Arguments& arguments,
                                      const FrameTimes& times) {
  const BigInt& start = times.start;
  const std::int64_t count = times.count;
  if (start == 0 && count == 1) return {document.pattern};

  life::Simulation simulation(life::Automaton(document.rule, document.topology), document.pattern,
                              job_context(arguments), engine_of(arguments));
  ProgressBar bar("Running");
  stop_by_force_if_late();
  std::vector<life::Pattern> frames;
  for (std::int64_t frame = 0; frame < count; ++frame) {
    const auto progress = [&](double done) {
      return bar.update((static_cast<double>(frame) + done) / static_cast<double>(count));
    };
    if (!progress(0)) throw Interrupted();
    simulation.advance(frame == 0 ? start : times.every, progress);
    frames.push_back(simulation.pattern());
  }
  return frames;
}

/// `frames` are those of a run from the document's pattern.
void add_overlays(life::PictureOptions& options, const life::Document& document,
                  const std::vector<life::Pattern>& frames, const Arguments& arguments) {
  const life::Automaton automaton(document.rule, document.topology);
  ProgressBar bar("Following the cells");
  Context context = job_context(arguments);
  context.progress = bar.callback();
  if (arguments.has("--periods"))
    options.periods = cell_periods(frames.front(), automaton, context);
  if (!arguments.has("--envelope")) return;
  const BigInt span = frames.back().generation() - document.pattern.generation();
  const bool has_span = span > 0 || arguments.has("--generations");
  options.envelope = envelope(
      document.pattern, automaton,
      has_span ? std::optional(span.to_int64().value_or(INT64_MAX)) : std::nullopt, context);
}

int frame_time(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("--delay", 20, 600'000).value_or(80));
}

Exit write_page(const Arguments& arguments) {
  for (const char* option : {"--envelope", "--periods", "--scale", "--size"}) {
    if (arguments.has(option))
      throw InputError(fmt::format(
          "{}: a page zooms, and shows only the cells; leave this out, or write to FILE.png",
          option));
  }
  const FrameTimes times = frame_times(arguments, true);
  life::ReplayOptions options{.start = times.start,
                              .milliseconds = frame_time(arguments),
                              .window = window_option(arguments),
                              .space_time = arguments.has("--space-time"),
                              .engine = engine_of(arguments)};
  if (arguments.has("--frames")) options.frames = times.count;
  if (arguments.has("--every")) options.every = times.every;
  if (arguments.has("--theme")) options.theme = theme_option(arguments);
  const life::Document document = open_named_pattern(arguments);

  Output output(*arguments.text("--output"));
  life::Replay replay;
  {
    ProgressBar bar("Running");
    Context context = job_context(arguments);
    context.progress = bar.callback();
    stop_by_force_if_late();
    replay = life::render_html(output.stream(), document, options, context);
  }
  output.commit();
  if (replay.is_cut_short)
    note(fmt::format("{} frames fit in the page; --window or --every may suit it better",
                     replay.frames));
  if (replay.shrink > 0)
    note(fmt::format("the cells do not fit in the page, so it shades squares of 2^{} a side",
                     replay.shrink));
  return Exit::kAnswer;
}

Exit run_render(const Arguments& arguments) {
  const std::string format = picture_format(arguments);
  if (format == "html") return write_page(arguments);
  life::PictureOptions options = picture_options(arguments);
  const FrameTimes times = frame_times(arguments, format == "gif");
  const int delay = frame_time(arguments);
  life::Document document = open_pattern(arguments);

  Output output(*arguments.text("--output"));
  const bool is_diagram = arguments.has("--space-time") || (is_shown_in_space_time(document) &&
                                                            (times.start > 0 || times.count > 1));
  const bool has_overlay = arguments.has("--envelope") || arguments.has("--periods");
  if (is_diagram && has_overlay) {
    throw InputError(
        "a space-time diagram shows every generation already; leave out --envelope and --periods");
  }
  const std::vector<life::Pattern> frames = is_diagram ? diagram_frames(document, arguments, times)
                                                       : run_frames(document, arguments, times);
  if (has_overlay) add_overlays(options, document, frames, arguments);
  if (!options.window) options.window = board_of(document.topology);
  if (format == "gif") {
    ProgressBar bar("Drawing");
    life::render_gif(output.stream(), frames, document.rule, options, delay, bar.callback());
  } else {
    release_stop_signals();  // One picture has no place to stop, and nothing to save.
    const auto render = format == "png" ? life::render_png : life::render_svg;
    render(output.stream(), frames.front(), document.rule, options);
  }
  output.commit();
  return Exit::kAnswer;
}

}  // namespace

Command life_render_command() {
  std::vector<Parameter> parameters = pattern_parameters();
  parameters.insert(
      parameters.begin() + 1,
      {
          {"-o,--output FILE",
           "The picture: .png, .svg, an animated .gif, or an .html page that plays"},
          {"--format NAME", "png, svg, gif or html, whatever the file's name"},
          {"-g,--generations N", "Advance this far before drawing (default 0)"},
          {"--space-time", "Draw each generation of a row below the last, as for W30 on one row"},
          {"--envelope", "Tint every cell that has been live: up to -g, or else in one period"},
          {"--periods", "Colour each cell of an oscillator by its own period, with a key"},
          {"--window X,Y,W,H", "The cells to show (default: the board, or all live cells)"},
          {"--scale S", "Pixels a cell: 8, or 1/16 to shade 16×16 cells into one (default: fit)"},
          {"--size N", "Without --scale, fit into N pixels a side (default 800)"},
          {"--grid", "Draw lines between cells of 3 pixels or more"},
          {"--hexagons", "Draw the cells as hexagons, as a page does for a hexagonal rule"},
          {"--theme NAME", "light (the default) or dark; a rule's own colours win"},
          {"--frames N", "The frames of a GIF (default 60), or the most of a page (1,000)"},
          {"--every N", "The generations from one frame to the next (default 1)"},
          {"--delay MS", "How long a frame lasts, in milliseconds (default 80)"},
      });
  return {
      "render",
      "Draw a pattern as PNG, SVG, animated GIF or a web page",
      std::move(parameters),
      {"gladder life render gosper-gun -o gun.gif", "gladder life render copperhead -o ship.html",
       "gladder life render acorn -g 5206 --window=-100,-100,200,200 -o ash.png",
       "gladder life render 'o!' --rule W30:T201,1 -g 100 -o rule30.png",
       "gladder life render r-pentomino -g 300 --envelope -o envelope.png",
       "gladder life render pulsar --grid --scale 20 -o pulsar.svg"},
      run_render};
}

}  // namespace gladder::cli
