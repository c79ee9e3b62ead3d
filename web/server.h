#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gladder/life/document.h"

namespace gladder::web {

struct ServerOptions {
  /// 0 means any free port. By default the usual one, or any if that is taken.
  std::optional<int> port = {};
  /// For each simulation; 0 means one for each core.
  int threads = 0;
  /// A bound, in bytes, on the whole process; 0 means 2 GiB.
  std::size_t memory = 0;
  /// What a new tab opens.
  std::optional<life::Document> pattern = {};
  /// To browse, beside the built-in patterns and Golly's.
  std::vector<std::filesystem::path> pattern_folders = {};
  /// Where each tab's work is kept. It is made when there is first something to keep.
  std::filesystem::path work_folder = {};
};

/// Serves the viewer on loopback until `should_stop` says so, and tells `announce` its address once
/// it listens. Both are called on this thread. Throws FileError if the port cannot be had.
///
/// The command finds it by this name in the viewer's plug-in.
extern "C" void gladder_serve(const ServerOptions& options,
                              const std::function<void(const std::string&)>& announce,
                              const std::function<bool()>& should_stop);

}  // namespace gladder::web
