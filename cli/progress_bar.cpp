#include "progress_bar.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <iostream>
#include <utility>

#include "output.h"

namespace gladder::cli {
namespace {

constexpr std::chrono::milliseconds kDelayBeforeBar(400);
constexpr std::chrono::milliseconds kTimeBetweenDrawings(100);
constexpr std::chrono::microseconds kTimeToStop(500'000);
constexpr int kBarWidth = 30;

// Signals and the terminal belong to the process, so their state does too.
std::atomic<int> caught_signal = 0;
std::atomic<std::chrono::steady_clock::time_point> caught_at;
std::atomic<bool> has_deadline = false;
bool bar_on_screen = false;

std::string time_left(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s left", seconds);
  if (seconds < 2 * 3600) return fmt::format("{:.0f} min left", seconds / 60);
  return seconds < 100 * 3600 ? fmt::format("{:.0f} h left", seconds / 3600) : "days left";
}

void note_stop_signal(int number) {
  // `timeout` and job schedulers send one request twice, to the process and to its group.
  constexpr std::chrono::milliseconds kSameRequest(500);
  const auto now = std::chrono::steady_clock::now();
  if (caught_signal == 0) {
    caught_at = now;
    caught_signal = number;
    const itimerval deadline = {{}, {0, kTimeToStop.count()}};
    if (has_deadline) setitimer(ITIMER_REAL, &deadline, nullptr);
  } else if (now - caught_at.load() > kSameRequest) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

void handle_stop_signals(void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under `nohup` a hang-up is ignored, and stays so.
  struct sigaction hang_up = {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

}  // namespace

void catch_stop_signals() { handle_stop_signals(note_stop_signal); }

void release_stop_signals() { handle_stop_signals(SIG_DFL); }

void stop_by_force_if_late() {
  std::signal(SIGALRM, [](int) { end_by_pending_signal(); });
  has_deadline = true;
}

void abandon_stdout_if_late() {
  // A blocked write starts again after the handler, and then finds a file that it cannot write to.
  std::signal(SIGALRM, [](int) { dup2(open("/dev/null", O_RDONLY), STDOUT_FILENO); });
  has_deadline = true;
}

bool stop_requested() { return caught_signal != 0; }

bool is_late_to_stop() {
  return stop_requested() && std::chrono::steady_clock::now() - caught_at.load() > kTimeToStop;
}

void end_by_pending_signal() {
  if (!stop_requested()) return;
  release_stop_signals();
  std::raise(caught_signal);
}

void erase_progress_bar() {
  // Not through std::cerr: that flushes std::cout first, which may throw, and destructors call
  // this.
  if (std::exchange(bar_on_screen, false)) std::clog << "\r\033[K" << std::flush;
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      visible_(is_terminal(Stream::kError)),
      start_(Clock::now()),
      next_drawing_(start_ + kDelayBeforeBar) {
  catch_stop_signals();
}

void ProgressBar::restart(std::string label) {
  label_ = std::move(label);
  start_ = Clock::now();
}

void ProgressBar::hide() {
  erase_progress_bar();
  visible_ = false;
}

bool ProgressBar::update(double done) {
  if (visible_ && Clock::now() >= next_drawing_) {
    next_drawing_ = Clock::now() + kTimeBetweenDrawings;
    done = done > 0 ? std::min(done, 1.0) : 0;
    const double spent = std::chrono::duration<double>(Clock::now() - start_).count();
    const std::string filled(static_cast<std::size_t>(done * kBarWidth), '#');
    const std::string share = fmt::format(" [{:<{}}] {:3.0f}%  {}", filled, kBarWidth, 100 * done,
                                          done > 0 ? time_left(spent * (1 - done) / done) : "");
    std::cerr << fmt::format("\r{}{}\033[K", label_, shows_share_ ? share : "");
    bar_on_screen = true;
  }
  return !stop_requested();
}

Progress ProgressBar::callback() {
  return [this](double done) { return update(done); };
}

}  // namespace gladder::cli
