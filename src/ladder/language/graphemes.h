#pragma once

#include <string_view>
#include <vector>

namespace gladder::ladder {

/// What a reader sees as single letters: a base with its marks, or an Indic conjunct with its
/// vowel. Throws InputError unless `word` is UTF-8.
[[nodiscard]] std::vector<std::string_view> graphemes_of(std::string_view word);

}  // namespace gladder::ladder
