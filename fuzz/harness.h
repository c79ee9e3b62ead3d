#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "gladder/error.h"

namespace gladder::fuzz {

/// Ends the program, so that libFuzzer keeps the input, unless the property holds.
void require(bool holds, std::string_view property);

/// What `call` returns, or nullopt if it refuses. Any other exception escapes, and is a finding.
template <class Call>
auto unless_refused(Call call) -> std::optional<decltype(call())> {
  try {
    return call();
  } catch (const Error& error) {
    require(*error.what() != '\0', "a refusal has a message");
    return std::nullopt;
  }
}

/// Whether a pattern may have a run that is within the limits, but too long to be painted quickly.
[[nodiscard]] bool has_long_live_run(std::string_view text);

[[nodiscard]] std::string replaced(std::string_view text, char old, std::string_view with);

[[nodiscard]] std::size_t crc_of(std::string_view bytes);

/// A file in memory, for what takes only a path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view content);
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  [[nodiscard]] std::filesystem::path path() const;

 private:
  int descriptor_;
};

}  // namespace gladder::fuzz
