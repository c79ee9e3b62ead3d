#pragma once

#include <filesystem>

namespace gladder {

[[nodiscard]] bool is_mount_point(const std::filesystem::path& path);

/// The descriptor of a new file in `folder` that vanishes unless `name_file` is called, or -1 if
/// the file system has no such files.
[[nodiscard]] int open_unnamed_file(const std::filesystem::path& folder);
/// Returns false, and sets errno, if it fails.
[[nodiscard]] bool name_file(int descriptor, const char* name);

}  // namespace gladder
