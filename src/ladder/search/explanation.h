#pragma once

#include <string>
#include <string_view>

#include "gladder/ladder/lexicon.h"

namespace gladder::ladder {

/// Says that `word` is not in the list, and which words are near it.
[[nodiscard]] std::string explain_unlisted(const Lexicon& lexicon, std::string_view word);

}  // namespace gladder::ladder
