#include "output.h"

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "progress_bar.h"

namespace gladder::cli {

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }

bool wants_colour() { return is_terminal(Stream::kOut) && std::getenv("NO_COLOR") == nullptr; }

std::string harmless(std::string_view text) {
  std::string line;
  for (const unsigned char byte : text) {
    // UTF-8 spells the upper control codes, U+0080 to U+009F, as 0xC2 and then the code itself.
    const bool upper_control = line.ends_with('\xC2') && byte < 0xA0;
    if (upper_control) line.pop_back();
    const bool control = upper_control || (byte < ' ' && byte != '\n') || byte == 0x7F;
    line += control ? '?' : static_cast<char>(byte);
  }
  return line;
}

void note(std::string_view message) {
  erase_progress_bar();
  std::cerr << "gladder: " + harmless(message) + '\n';
}

Output::Output(const std::string& name) {
  if (name != "-") file_.emplace(name);
}

std::ostream& Output::stream() { return file_ ? file_->stream() : std::cout; }

void Output::commit() {
  if (file_) {
    file_->commit();
  } else {
    std::cout.flush();
  }
}

}  // namespace gladder::cli
