#pragma once

// The parameters that the commands which draw share.

#include <optional>
#include <string>

#include "command.h"
#include "gladder/life/render.h"

namespace gladder::cli {

[[nodiscard]] std::optional<life::Box> window_option(const Arguments& arguments);
[[nodiscard]] life::Theme theme_option(const Arguments& arguments);

/// In lower case, without the dot and any ".gz".
[[nodiscard]] std::string extension_of(const std::string& file_name);

}  // namespace gladder::cli
