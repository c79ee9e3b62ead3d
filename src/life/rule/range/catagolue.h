#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gladder::life {

/// Golly's spelling of one of Catagolue's rules with a range: "r2b7t9s6t11", "r2b0000c0s0003f0", or
/// either after "g4" for four states. Nullopt for a text of another form.
[[nodiscard]] std::optional<std::string> from_catagolue(std::string_view text);

}  // namespace gladder::life
