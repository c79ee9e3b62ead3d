#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "gladder/error.h"
#include "life/commands.h"
#include "life/half_blocks.h"
#include "life/options.h"
#include "life/picture_options.h"
#include "output.h"
#include "progress_bar.h"
#include "terminal.h"

namespace gladder::cli {
namespace {

constexpr std::string_view kWatchKeys =
    "space pause  n step  arrows pan  + - zoom  f fit  ] [ speed  q quit";

/// All the digits while they are few, and then "1.268e30".
std::string in_brief(const BigInt& number) {
  std::string digits = number.to_string();
  if (digits.size() <= 12) return digits;
  return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 3), digits.size() - 1);
}

class Watch {
 public:
  Watch(life::Simulation simulation, BigInt step, bool is_paused)
      : simulation_(std::move(simulation)),
        pattern_(simulation_.pattern()),
        step_(std::move(step)),
        is_paused_(is_paused) {}

  void run(const std::optional<life::Box>& window, std::chrono::milliseconds delay) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds kLongestWait(250);  // So that a resized screen is redrawn.
    fit(window);
    for (auto next_frame = Clock::now() + delay;;) {
      draw();
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(next_frame - Clock::now());
      if (screen_.has_key(is_paused_ ? kLongestWait : std::clamp(left, {}, kLongestWait))) {
        const std::string key = screen_.read_key();
        if (key == "q" || key == "\x1b") return;
        obey(key);
      } else if (!is_paused_ && Clock::now() >= next_frame) {
        next_frame = Clock::now() + delay;
        advance();
      }
    }
  }

 private:
  static constexpr int kClosest = -3;
  static constexpr int kFarthest = 4096;

  [[nodiscard]] int lines() const { return std::max(screen_.size().rows - 2, 1); }
  [[nodiscard]] int magnification() const { return 1 << std::max(-shrink_, 0); }

  [[nodiscard]] life::Viewport viewport() const {
    const int shrink = std::max(shrink_, 0);
    const int columns = screen_.size().columns / magnification() + 1;
    const int rows = 2 * lines() / magnification() + 1;
    return {{((centre_.x >> shrink) - (columns - 1) / 2) << shrink,
             ((centre_.y >> shrink) - (rows - 1) / 2) << shrink},
            columns,
            rows,
            shrink};
  }

  void fit(std::optional<life::Box> box) {
    if (!box) box = board_of(simulation_.topology());
    if (!box) box = pattern_.bounds().value_or(life::Box{});
    centre_ = {(box->left + box->right + 1) >> 1, (box->top + box->bottom + 1) >> 1};
    shrink_ = life::Viewport::covering(*box, screen_.size().columns, 2 * lines()).shrink;
  }

  void pan(int right, int down) {
    const life::Viewport view = viewport();
    centre_.x += BigInt(right * std::max(view.columns / 8, 1)) << view.shrink;
    centre_.y += BigInt(down * std::max(view.rows / 8, 1)) << view.shrink;
  }

  void obey(const std::string& key) {
    if (key == " ") is_paused_ = !is_paused_;
    if (key == "left" || key == "h") pan(-1, 0);
    if (key == "right" || key == "l") pan(1, 0);
    if (key == "up" || key == "k") pan(0, -1);
    if (key == "down" || key == "j") pan(0, 1);
    if (key == "+" || key == "=") shrink_ = std::max(shrink_ - 1, kClosest);
    if (key == "-") shrink_ = std::min(shrink_ + 1, kFarthest);
    if (key == "f") fit(std::nullopt);
    if (key == "]") step_ *= 2;
    if (key == "[") step_ = std::max<BigInt>(step_ / 2, 1);
    if (key == "n") {
      is_paused_ = true;
      advance();
    }
  }

  /// A key cuts a slow step short, so that the user is always in charge.
  void advance() {
    const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
    try {
      simulation_.advance(step_, [&](double) {
        return std::chrono::steady_clock::now() < patience || !screen_.has_key();
      });
    } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): it stays at a whole generation.
    }
    pattern_ = simulation_.pattern();
  }

  void draw() const {
    const int columns = screen_.size().columns;
    const int drawn_lines = lines();
    const life::Viewport view = viewport();
    const std::string scale = shrink_ > 0 ? "1:" + in_brief(BigInt::power_of_two(shrink_))
                                          : fmt::format("{}:1", magnification());
    std::cout << draw_half_blocks(pattern_, simulation_.rule(), view, magnification(),
                                  std::min(columns, view.columns * magnification()),
                                  std::min(drawn_lines, view.rows * magnification() / 2))
              << fmt::format(
                     "\x1b[{};1H\x1b[2K\x1b[1mgeneration {}  population {}\x1b[0m  step {}  {}  "
                     "{}{}\x1b[{};1H\x1b[2K\x1b[2m{}\x1b[0m",
                     drawn_lines + 1, in_brief(pattern_.generation()),
                     in_brief(pattern_.population()), in_brief(step_), scale,
                     harmless(simulation_.rule().name()), is_paused_ ? "  paused" : "",
                     drawn_lines + 2, kWatchKeys)
              << std::flush;
  }

  life::Simulation simulation_;
  life::Pattern pattern_;
  BigInt step_;
  bool is_paused_;
  life::Point centre_;
  int shrink_ = 0;  // Below 0, a cell takes several dots.
  FullScreen screen_;
};

Exit run_watch(const Arguments& arguments) {
  const BigInt step = arguments.big_count("--every").value_or(1);
  if (step == 0) throw InputError("--every: must be 1 or more");
  const std::chrono::milliseconds delay(arguments.integer("--delay", 0, 600'000).value_or(50));
  const std::optional<life::Box> window = window_option(arguments);
  life::Document document = open_pattern(arguments);
  life::Simulation simulation(life::Automaton(document.rule, document.topology),
                              std::move(document.pattern), job_context(arguments),
                              engine_of(arguments));
  if (const auto start = arguments.big_count("--generations")) {
    simulation.advance(*start, ProgressBar("Running").callback());
  }
  Watch(std::move(simulation), step, arguments.has("--paused")).run(window, delay);
  return Exit::kAnswer;
}

}  // namespace

Command life_watch_command() {
  std::vector<Parameter> parameters = pattern_parameters();
  parameters.insert(parameters.begin() + 1,
                    {
                        {"-g,--generations N", "Advance this far first (default 0)"},
                        {"--every N", "The generations from one frame to the next (default 1)"},
                        {"--delay MS", "How long a frame lasts, in milliseconds (default 50)"},
                        {"--window X,Y,W,H", "The cells to show at first"},
                        {"--paused", "Wait for a key before running"},
                    });
  return {"watch",
          "Animate a pattern in the terminal",
          std::move(parameters),
          {"gladder life watch gosper-gun", "gladder life watch soup:78x44 --edges torus"},
          run_watch};
}

}  // namespace gladder::cli
