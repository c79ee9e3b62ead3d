// The files that reads of DNA come in.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "lexicon/fields.h"
#include "lexicon/headings.h"
#include "lexicon/list_formats.h"

namespace gladder::ladder {
namespace {

template <class Lines>
std::optional<std::string_view> next_filled(Lines& lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    if (!trim(*line).empty()) return trim(*line);
  }
  return std::nullopt;
}

/// Adds the sequence of each record. Trimming leaves some with none.
class Records {
 public:
  Records(const LineStream& lines, EntryCollector& entries) : lines_(lines), entries_(entries) {
    entries.expect_duplicates();
  }

  void add(std::string_view sequence) {
    if (entries_.add_if_plain(sequence)) return;
    empty_ += sequence.empty() ? 1 : 0;
    lines_.require_text(sequence);
    entries_.add(sequence);
  }

  void finish() const {
    if (empty_ > 0 && entries_.counts()) {
      entries_.note(fmt::format("skipped {} of its records, which have no letters", empty_));
    }
  }

 private:
  const LineStream& lines_;
  EntryCollector& entries_;
  std::size_t empty_ = 0;
};

bool starts_whole_record(LineReader lines) {
  if (!lines.next().value_or("").starts_with('@')) return false;
  const std::string_view sequence = lines.next().value_or("");
  return is_dna(sequence) && lines.next().value_or("").starts_with('+') &&
         lines.next().value_or("").size() == sequence.size();
}

}  // namespace

bool is_fasta(LineReader lines) { return next_filled(lines).value_or("").starts_with('>'); }

void read_fasta(LineStream lines, EntryCollector& entries) {
  Records records(lines, entries);
  std::string sequence;
  bool has_title = false;
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view content = trim(*line);
    if (content.starts_with('>')) {
      if (std::exchange(has_title, true) || !sequence.empty()) records.add(sequence);
      sequence.clear();
    } else if (!content.starts_with(';') && !content.starts_with('#')) {
      entries.budget().claim_append(sequence, content.size());
      sequence += content;
    }
  }
  records.add(sequence);
  records.finish();
}

bool is_fastq(LineReader lines) {
  if (LineReader first = lines; next_filled(first).value_or("").starts_with('@')) {
    const std::string_view sequence = trim(first.next().value_or(""));
    const std::optional<std::string_view> third = next_filled(first);
    // The first record may be cut off, or longer than the text that is at hand.
    if (third ? third->starts_with('+') : looks_like_dna(sequence)) return true;
  }
  // A file with a damaged start must be refused, or its qualities would pass for words.
  constexpr std::size_t kMostLinesAbove = 8;
  while (lines.line() < kMostLinesAbove && lines.next()) {
    if (starts_whole_record(lines)) return true;
  }
  return false;
}

void read_fastq(LineStream lines, EntryCollector& entries) {
  Records records(lines, entries);
  const auto next_of_record = [&] {
    const std::optional<std::string_view> line = lines.next();
    if (!line) lines.fail("the last FASTQ record is cut off; get the whole file");
    return trim(*line);
  };
  while (const std::optional<std::string_view> title = next_filled(lines)) {
    if (!title->starts_with('@')) lines.fail("a FASTQ record must start with '@'; mend this one");
    const std::string_view sequence = next_of_record();
    records.add(sequence);
    if (!next_of_record().starts_with('+')) {
      lines.fail("the third line of a FASTQ record must start with '+'; mend this one");
    }
    if (next_of_record().size() != sequence.size()) {
      lines.fail("these qualities are not as many as their letters; get the whole file");
    }
  }
  records.finish();
}

LineReader below_heading_of_sequences(const LineReader& lines, bool may_be_alone) {
  LineReader below = lines;
  const std::string_view title = next_content(below).value_or("");
  const std::vector<std::string_view> sample = sample_rows(below);
  const auto is_sequence = [](std::string_view line) {
    return looks_like_dna(without_well_number(unquoted(line)));
  };
  if (sample.empty() ? !may_be_alone : !std::ranges::all_of(sample, is_sequence)) return lines;
  const auto is_heading = [&](std::string_view cell) {
    constexpr std::size_t kLongestLabel =
        2;  // R writes "x" or "V1", pandas "0", and SAM's is "CB".
    return !is_dna(cell) &&
           (is_known_heading(cell) || (cell.size() <= kLongestLabel && !sample.empty()));
  };
  CsvRow row;
  const auto& cells = split_fields(row, title, separator_in(title));
  return !cells.empty() && std::ranges::all_of(cells, is_heading) ? below : lines;
}

}  // namespace gladder::ladder
