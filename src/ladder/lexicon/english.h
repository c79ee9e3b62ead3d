#pragma once

#include "lexicon/word_table.h"

namespace gladder::ladder {

/// The built-in list, pointing at constant data. Defined by the file that embed_english.cpp writes.
[[nodiscard]] WordTable english_table();

}  // namespace gladder::ladder
