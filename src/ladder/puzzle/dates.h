#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gladder::ladder {

/// Both dates are written like "2025-03-14". Throws InputError if either cannot be.
[[nodiscard]] std::string date_after(std::string_view date, std::size_t days);

}  // namespace gladder::ladder
