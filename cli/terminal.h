#pragma once

#include <chrono>
#include <string>

namespace gladder::cli {

/// The terminal, taken over: a screen of our own, no cursor, and keys as they are pressed.
///
/// It is handed back as it was by the destructor, by any signal that can be caught, and for as long
/// as the process is suspended. Make one at a time.
class FullScreen {
 public:
  struct Size {
    int columns = 80;
    int rows = 24;

    friend bool operator==(const Size&, const Size&) = default;
  };

  /// Throws InputError if stdout is not a terminal.
  FullScreen();
  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;
  ~FullScreen();

  [[nodiscard]] Size size() const;
  /// Waits at most `patience` for a key, and less if a signal comes.
  [[nodiscard]] bool has_key(std::chrono::milliseconds patience = {}) const;
  /// A character, or "up", "down", "left" or "right". Throws FileError if the terminal has gone.
  [[nodiscard]] std::string read_key() const;
};

}  // namespace gladder::cli
