#pragma once

#include <span>
#include <string_view>

#include "lexicon/word_table.h"

namespace gladder::ladder {

/// The built-in list, pointing at constant data. Defined by the file that embed_english.cpp writes.
[[nodiscard]] WordTable english_table();

/// English abbreviations and Roman numerals, in order. Defined there too.
[[nodiscard]] std::span<const std::string_view> english_abbreviations();

}  // namespace gladder::ladder
