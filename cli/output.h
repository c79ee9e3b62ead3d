#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "gladder/output_file.h"

namespace gladder::cli {

enum class Stream { kIn = 0, kOut = 1, kError = 2 };

[[nodiscard]] bool is_terminal(Stream stream);

/// Whether stdout is a terminal whose user has not turned colour off.
[[nodiscard]] bool wants_colour();

/// `text` with a question mark for each control code but the line feed.
[[nodiscard]] std::string harmless(std::string_view text);

/// Prints "gladder: message" on stderr, with any control codes made harmless.
void note(std::string_view message);

/// Where a result goes: stdout for "-", and otherwise a file that appears on `commit`.
class Output {
 public:
  explicit Output(const std::string& name);

  [[nodiscard]] std::ostream& stream();
  void commit();

 private:
  std::optional<OutputFile> file_;
};

}  // namespace gladder::cli
