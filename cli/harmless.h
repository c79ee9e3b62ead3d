#pragma once

// Text from files is shown only through these, so that it cannot drive a terminal.

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace gladder::cli {

/// `text` with a question mark for each control code that is not `allowed`, each code that
/// overrides the direction of writing, and each byte that is not UTF-8.
[[nodiscard]] std::string harmless(std::string_view text, std::string_view allowed = "");

/// Passes on to `out`, made harmless, what `write` puts on a stream. Tabs stay, and each kind of
/// line end becomes a line feed.
void write_harmlessly(std::ostream& out, const std::function<void(std::ostream&)>& write);

}  // namespace gladder::cli
