#pragma once

// Unless it streams, each reader takes decoded text, and the name that messages should give it.

#include <string_view>

#include "lexicon/entry_collector.h"
#include "lexicon/table_layout.h"
#include "line_stream.h"
#include "text_input.h"

namespace gladder::ladder {

/// Recognises the format by content, and reads it.
void read_list(std::string_view text, std::string_view name, const ColumnChoice& choice,
               EntryCollector& entries);

/// Reads FASTQ, FASTA or a list of reads to count, without holding it. Returns false, having taken
/// nothing, for any other file.
bool stream_list(InputFile& file, const ColumnChoice& choice, EntryCollector& entries);

/// An array of words, of [word, frequency] or of records; or an object from word to frequency.
void read_json_list(std::string_view text, std::string_view name, const ColumnChoice& choice,
                    EntryCollector& entries);

/// The `wordList` of a problem as a coding site poses it.
void read_problem_list(std::string_view text, std::string_view name, EntryCollector& entries);

void read_table(LineReader lines, const TableLayout& layout, EntryCollector& entries);

/// Reads lines that are each a word and then its definition or pronunciation. Returns false, having
/// read nothing, for other text.
bool read_glossary(const LineReader& start, EntryCollector& entries);

[[nodiscard]] bool is_fasta(LineReader lines);
void read_fasta(LineStream lines, EntryCollector& entries);
[[nodiscard]] bool is_fastq(LineReader lines);
void read_fastq(LineStream lines, EntryCollector& entries);
/// Passes over a title such as "barcode" above a column of DNA. With `may_be_alone`, also over the
/// header of a table that has no rows.
[[nodiscard]] LineReader below_heading_of_sequences(const LineReader& lines, bool may_be_alone);

/// Illumina's, whose sections have titles such as "[Data]".
[[nodiscard]] bool is_sample_sheet(LineReader lines);
void read_sample_sheet(LineReader lines, const ColumnChoice& choice, EntryCollector& entries);
/// Such a section by itself, or another table with DNA under "index".
[[nodiscard]] bool is_table_of_samples(LineReader lines);
void read_table_of_samples(LineReader lines, const ColumnChoice& choice, EntryCollector& entries);

}  // namespace gladder::ladder
