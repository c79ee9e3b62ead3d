#pragma once

// A Hunspell `.dic`: a count, and then a stem on each line with the flags of its affixes.

#include <string_view>

#include "hunspell/affix_file.h"
#include "lexicon/entry_collector.h"
#include "text_input.h"

namespace gladder::ladder {

/// Whether `line` could be the count that a dictionary starts with.
[[nodiscard]] bool is_stem_count(std::string_view line);

/// Adds the stems alone.
void read_stems(LineReader lines, EntryCollector& entries);

/// Adds every word that Hunspell would accept without compounding. Throws LimitError if there are
/// too many.
void expand_stems(const LineReader& start, const AffixFile& affixes, EntryCollector& entries);

}  // namespace gladder::ladder
