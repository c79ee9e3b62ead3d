#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace gladder {

/// The limits that a container sets for this process, in either version of Linux's control groups.
/// Each is the tightest on the way from the process's own group up to the root.
class ControlGroups {
 public:
  /// Tests give another `root` for /proc and /sys.
  explicit ControlGroups(std::filesystem::path root = "/") : root_(std::move(root)) {}

  [[nodiscard]] std::optional<std::size_t> memory_limit() const;
  /// The processor time allowed, in cores, rounded up.
  [[nodiscard]] std::optional<int> core_limit() const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> folders(std::string_view controller) const;

  std::filesystem::path root_;
};

}  // namespace gladder
