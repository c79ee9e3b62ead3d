#pragma once

// From where a list is, through its encoding and format, to its entries.

#include <string>
#include <vector>

#include "gladder/ladder/lexicon.h"
#include "lexicon/entry_collector.h"

namespace gladder::ladder {

enum class ListRole {
  main,     ///< The options are about this list, above all.
  beside,   ///< They hold only where it needs them.
  excluded  ///< The same, and it does no harm if it has no words.
};

/// Adds the entries of `source`, and a note for whatever had to be assumed or was mostly lost.
/// Of `options`, only the encoding, the column and the affixes count here.
void read_source(ListSource source, const ListOptions& options, ListRole role,
                 EntryCollector& entries);

/// Throws InputError unless `frequencies` is empty, or has one for each word.
void require_one_for_each(const std::vector<std::string>& words,
                          const std::vector<double>& frequencies);

/// `kNoNumber` if there are none. Throws InputError unless it is a number from 0 up.
[[nodiscard]] double number_beside(const std::vector<std::string>& words,
                                   const std::vector<double>& frequencies, std::size_t index);

void read_entries(const std::vector<std::string>& words, const std::vector<double>& frequencies,
                  EntryCollector& entries);

/// The text of a list. Bytes that are not Unicode are taken to be in `encoding`, if that is given.
/// Any other assumption is told in `notes`.
[[nodiscard]] std::string decode_list(std::string bytes, const std::string& encoding,
                                      ReadBudget& budget, std::vector<Note>& notes);

}  // namespace gladder::ladder
