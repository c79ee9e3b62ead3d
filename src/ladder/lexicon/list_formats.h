#pragma once

// Each reader takes decoded text, and the name that messages should give it.

#include <string_view>

#include "lexicon/entry_collector.h"

namespace gladder::ladder {

/// Recognises the format by content, and reads it.
void read_list(std::string_view text, std::string_view name, EntryCollector& entries);

/// An array of words, of [word, frequency] or of records; or an object from word to frequency.
void read_json_list(std::string_view text, std::string_view name, EntryCollector& entries);

/// The `wordList` of a problem as a coding site poses it.
void read_problem_list(std::string_view text, std::string_view name, EntryCollector& entries);

/// Reads a table that has a column of words. Returns false, having read nothing, for other text.
bool read_columns(std::string_view text, std::string_view name, EntryCollector& entries);

}  // namespace gladder::ladder
