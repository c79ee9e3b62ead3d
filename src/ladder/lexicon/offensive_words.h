#pragma once

#include <string_view>

namespace gladder::ladder {

/// Whether `word`, in any case, is an English slur or obscenity. The library accepts such a word
/// from a player, but never brings one up itself.
[[nodiscard]] bool is_offensive(std::string_view word);

}  // namespace gladder::ladder
