#pragma once

#include <chrono>
#include <string>
#include <utility>

#include "gladder/progress.h"

namespace gladder::cli {

/// From now on SIGINT, SIGTERM and SIGHUP only set a flag, so that work can stop in good order.
/// A later signal ends the process at once.
void catch_stop_signals();
/// Lets those signals end the process again, as they should while it waits for the user.
void release_stop_signals();
/// For a command with nothing to save: if it has not stopped half a second after a caught signal,
/// say because its output is blocked, that signal ends it.
void stop_by_force_if_late();
/// For a command with something to save: half a second after a caught signal, writing to stdout
/// starts to fail, so that a reader who has stopped reading cannot hold the command up.
void abandon_stdout_if_late();
[[nodiscard]] bool stop_requested();
/// Whether a signal was caught over half a second ago.
[[nodiscard]] bool is_late_to_stop();
/// If a signal was caught, dies of it, which is how a shell learns to stop its script too.
void end_by_pending_signal();

/// Takes the bar off the screen, if it is there. Call it before printing during long work.
void erase_progress_bar();

/// A bar on stderr, shown only on a terminal and only once the work has proved slow.
/// Making one calls `catch_stop_signals`.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase_progress_bar(); }

  void set_label(std::string label) { label_ = std::move(label); }
  /// For the next stage of a job, whose share starts at 0 again.
  void restart(std::string label);
  /// Shows the share that is done, from 0 to 1. Returns false if the user has asked to stop.
  bool update(double done);
  /// From now on nothing is shown.
  void hide();
  /// For work of unknown length: from now on only the label is shown.
  void hide_share() { shows_share_ = false; }
  /// `update`, for the library to call.
  [[nodiscard]] Progress callback();

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  bool visible_;
  bool shows_share_ = true;
  Clock::time_point start_;
  Clock::time_point next_drawing_;
};

}  // namespace gladder::cli
