#include "terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string_view>

#include "gladder/error.h"
#include "output.h"

namespace gladder::cli {
namespace {

constexpr std::array kLeavingSignals = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGABRT,
                                        SIGBUS,  SIGFPE,  SIGSEGV, SIGTERM, SIGALRM,
                                        SIGUSR1, SIGUSR2, SIGXCPU, SIGTSTP};

// Signal handlers can reach nothing but globals.
int keyboard = -1;
termios user_mode;
std::array<struct sigaction, kLeavingSignals.size()> earlier_actions;

void send_codes(std::string_view codes) {
  [[maybe_unused]] const auto sent = write(STDOUT_FILENO, codes.data(), codes.size());
}

void enter_screen() {
  termios raw = user_mode;
  raw.c_lflag &= ~(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(keyboard, TCSANOW, &raw);
  send_codes("\x1b[?1049h\x1b[?25l\x1b[?7l");
}

void leave_screen() {
  send_codes("\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l");
  tcsetattr(keyboard, TCSANOW, &user_mode);
}

/// Does what the signal would have done, with the terminal in order. Only a suspension returns.
void leave_for_signal(int number) {
  const int saved_errno = errno;
  leave_screen();
  struct sigaction usual = {};
  struct sigaction ours = {};
  usual.sa_handler = SIG_DFL;
  sigaction(number, &usual, &ours);
  sigset_t this_one;  // ThreadSanitizer blocks it in a handler, whatever the flags say.
  sigemptyset(&this_one);
  sigaddset(&this_one, number);
  pthread_sigmask(SIG_UNBLOCK, &this_one, nullptr);
  raise(number);
  sigaction(number, &ours, nullptr);
  enter_screen();
  errno = saved_errno;
}

char read_byte() {
  char byte = 0;
  if (read(keyboard, &byte, 1) != 1) throw FileError("the terminal has closed");
  return byte;
}

}  // namespace

FullScreen::FullScreen() {
  // Not stdin, which may have brought the pattern.
  const char* device = is_terminal(Stream::kOut) ? ttyname(STDOUT_FILENO) : nullptr;
  keyboard = device != nullptr ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : -1;
  if (keyboard < 0 && device != nullptr) keyboard = open(device, O_RDONLY | O_CLOEXEC | O_NOCTTY);
  if (keyboard < 0 || tcgetattr(keyboard, &user_mode) != 0) {
    throw InputError("this needs a terminal; for a file, use `gladder life render -o FILE.gif`");
  }
  struct sigaction action = {};
  action.sa_handler = leave_for_signal;
  action.sa_flags = SA_NODEFER | SA_RESTART;
  for (std::size_t at = 0; at < kLeavingSignals.size(); ++at) {
    sigaction(kLeavingSignals[at], &action, &earlier_actions[at]);
  }
  enter_screen();
}

FullScreen::~FullScreen() {
  leave_screen();
  for (std::size_t at = 0; at < kLeavingSignals.size(); ++at) {
    sigaction(kLeavingSignals[at], &earlier_actions[at], nullptr);
  }
  close(keyboard);
}

FullScreen::Size FullScreen::size() const {
  winsize window = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) return {};
  return {window.ws_col, window.ws_row};
}

bool FullScreen::has_key(std::chrono::milliseconds patience) const {
  pollfd request = {keyboard, POLLIN, 0};
  return poll(&request, 1, static_cast<int>(patience.count())) > 0;
}

std::string FullScreen::read_key() const {
  constexpr std::chrono::milliseconds kWithinSequence(30);
  std::string key(1, read_byte());
  if (key != "\x1b") return key;
  while (has_key(kWithinSequence)) {
    key += read_byte();
    if (key.size() > 2 && key.back() >= '@') break;
  }
  constexpr std::array kArrows = {"up", "down", "right", "left"};
  return key.back() >= 'A' && key.back() <= 'D' ? kArrows[key.back() - 'A'] : key;
}

}  // namespace gladder::cli
