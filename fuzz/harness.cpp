#include "harness.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <cstdlib>
#include <vector>

namespace gladder::fuzz {

void require(bool holds, std::string_view property) {
  if (holds) return;
  fmt::print(stderr, "broken property: {}\n", property);
  std::abort();
}

bool has_long_live_run(std::string_view text) {
  // A count may have begun in any of the lines that its digits span.
  std::vector<double> counts = {0};
  for (const char c : text) {
    if ((c == '\n' || c == '\r') && counts.back() != 0) counts.push_back(0);
    if (static_cast<signed char>(c) <= ' ') continue;
    if (c >= '0' && c <= '9') {
      for (double& count : counts) count = 10 * count + (c - '0');
      continue;
    }
    const bool may_be_live = c == '*' || (c >= 'A' && c <= 'X') || (c >= 'a' && c <= 'y');
    for (const double count : counts) {
      if (may_be_live && count > 20'000 && count <= 2'000'000'001) return true;
    }
    if (c != '#' && c != 'L') counts = {0};  // A count may go on in MCell's next line.
  }
  return false;
}

std::string replaced(std::string_view text, char old, std::string_view with) {
  std::string result;
  for (const char& c : text) result += c == old ? with : std::string_view(&c, 1);
  return result;
}

std::size_t crc_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

MemoryFile::MemoryFile(std::string_view content) : descriptor_(memfd_create("input", 0)) {
  require(write(descriptor_, content.data(), content.size()) == std::ssize(content),
          "the input can be put in a file");
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::filesystem::path MemoryFile::path() const {
  return fmt::format("/proc/self/fd/{}", descriptor_);
}

}  // namespace gladder::fuzz
