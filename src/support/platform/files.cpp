#include "platform/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>

namespace gladder {
namespace {

/// Allocates nothing, so that it cannot throw while a descriptor has no owner.
std::array<char, 32> path_of_descriptor(int descriptor) {
  std::array<char, 32> path{};
  std::snprintf(path.data(), path.size(), "/proc/self/fd/%d", descriptor);
  return path;
}

}  // namespace

bool is_mount_point(const std::filesystem::path& path) {
  struct statx status = {};
  return statx(AT_FDCWD, path.c_str(), 0, 0, &status) == 0 &&
         (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
}

int open_unnamed_file(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, DEFFILEMODE);
  // Without /proc it could never be given a name.
  if (descriptor < 0 || access(path_of_descriptor(descriptor).data(), F_OK) == 0) return descriptor;
  close(descriptor);
  return -1;
}

bool name_file(int descriptor, const char* name) {
  return linkat(AT_FDCWD, path_of_descriptor(descriptor).data(), AT_FDCWD, name,
                AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace gladder
