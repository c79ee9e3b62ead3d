#include "harness.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <cstdlib>

namespace gladder::fuzz {

void require(bool holds, std::string_view property) {
  if (holds) return;
  fmt::print(stderr, "broken property: {}\n", property);
  std::abort();
}

bool has_long_live_run(std::string_view text) {
  double count = 0;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) <= ' ' || c < 0) continue;
    if (c >= '0' && c <= '9') {
      count = 10 * count + (c - '0');
      continue;
    }
    const bool may_be_live = c == '*' || (c >= 'A' && c <= 'X') || (c >= 'a' && c <= 'y');
    if (may_be_live && count > 20'000 && count <= 2'000'000'001) return true;
    if (c != '#' && c != 'L') count = 0;  // A count may go on in MCell's next line.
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
