#pragma once

#include <string_view>
#include <vector>

namespace gladder::web {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

/// The files of web/page, as the build embedded them.
[[nodiscard]] std::vector<PageFile> page_files();

}  // namespace gladder::web
