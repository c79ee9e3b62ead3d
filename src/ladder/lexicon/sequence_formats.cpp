// The files that sequences of DNA come in.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "language/letters.h"
#include "lexicon/fields.h"
#include "lexicon/headings.h"
#include "lexicon/list_formats.h"

namespace gladder::ladder {
namespace {

/// "Data" for the line "[Data],,,". Nullopt for any other kind of line.
std::optional<std::string_view> section_title(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(",;\t") + 1);
  if (line.size() > 2 && line.front() == '"') line = line.substr(1, line.size() - 2);
  if (line.size() < 3 || line.front() != '[' || line.back() != ']') return std::nullopt;
  return line.substr(1, line.size() - 2);
}

bool holds_samples(std::string_view title) { return is_one_of(title, {"data", "bclconvert_data"}); }

template <class Lines>
std::optional<std::string_view> next_filled(Lines& lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    if (!trim(*line).empty()) return trim(*line);
  }
  return std::nullopt;
}

}  // namespace

void read_fasta(LineStream lines, EntryCollector& entries) {
  entries.expect_duplicates();
  std::string sequence;
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view content = trim(*line);
    if (content.starts_with('>')) {
      entries.add(sequence);
      sequence.clear();
    } else if (!content.starts_with(';') && !content.starts_with('#')) {
      entries.budget().claim_append(sequence, content.size());
      sequence += content;
    }
  }
  entries.add(sequence);
}

bool is_fastq(LineReader lines) {
  if (!next_filled(lines).value_or("").starts_with('@')) return false;
  // DNA is enough, as the first record may be damaged, or longer than the text that is at hand.
  constexpr std::size_t kShortestRead = 4;
  const std::string_view second = trim(lines.next().value_or(""));
  return (second.size() >= kShortestRead && is_dna(second)) ||
         next_filled(lines).value_or("").starts_with('+');
}

void read_fastq(LineStream lines, EntryCollector& entries) {
  entries.expect_duplicates();
  const auto next_of_record = [&] {
    const std::optional<std::string_view> line = lines.next();
    if (!line) lines.fail("the last FASTQ record is cut off; get the whole file");
    return trim(*line);
  };
  while (const std::optional<std::string_view> title = next_filled(lines)) {
    if (!title->starts_with('@')) lines.fail("a FASTQ record must start with '@'; mend this one");
    const std::string_view sequence = next_of_record();
    entries.add(sequence);
    if (!next_of_record().starts_with('+')) {
      lines.fail("the third line of a FASTQ record must start with '+'; mend this one");
    }
    if (next_of_record().size() != sequence.size()) {
      lines.fail("these qualities are not as many as their letters; get the whole file");
    }
  }
}

LineReader below_heading_of_sequences(const LineReader& lines, EntryCollector& entries) {
  LineReader below = lines;
  const std::string_view title = next_content(below).value_or("");
  CsvRow row;
  const auto& cells = split_fields(row, title, title.find('\t') != title.npos ? '\t' : ',');
  const auto is_heading = [](std::string_view cell) {
    return is_known_heading(cell) && !is_dna(cell);
  };
  if (cells.empty() || !std::ranges::all_of(cells, is_heading)) return lines;
  const std::vector<std::string_view> sample = sample_rows(below);
  const auto is_sequence = [](std::string_view line) {
    return is_dna(without_well_number(unquoted(line)));
  };
  // With nothing below, it is a table of no reads; but a list of words may have just one.
  if (sample.empty() ? !entries.counts() : !std::ranges::all_of(sample, is_sequence)) return lines;
  entries.skip(Skipped::Reason::header, title);
  return below;
}

bool is_sample_sheet(LineReader lines) {
  constexpr int kMostLinesAbove = 4;
  for (int above = 0; above <= kMostLinesAbove; ++above) {
    const std::optional<std::string_view> title = section_title(next_content(lines).value_or(""));
    if (title) return holds_samples(*title) || is_one_of(*title, {"header", "reads", "settings"});
  }
  return false;
}

void read_sample_sheet(LineReader lines, const ColumnChoice& choice, EntryCollector& entries) {
  std::optional<std::string_view> line = next_content(lines);
  while (line && !holds_samples(section_title(*line).value_or(""))) line = next_content(lines);
  line = next_row(lines);
  if (!line) {
    lines.fail("this sample sheet lists no samples; add its [Data] section");
  }
  const std::size_t mark = line->find_first_of(",;\t");
  const char separator = mark == line->npos ? ',' : (*line)[mark];
  CsvRow row;
  const auto& header = split_cells(row, *line, separator);
  const auto column_of = [&](std::string_view title) -> std::size_t {
    const auto found = std::ranges::find_if(
        header, [&](std::string_view cell) { return is_one_of(cell, {title}); });
    return found == header.end() ? kNoColumn : found - header.begin();
  };
  const bool is_forced = choice.use == ColumnChoice::Use::always;
  const std::size_t chosen =
      choice.use == ColumnChoice::Use::in_doubt ? kNoColumn : choice.column_in(header);
  // A sample with two indexes is known by both together.
  const std::size_t first = is_forced || chosen != kNoColumn ? chosen : column_of("index");
  const std::size_t second = chosen != kNoColumn ? kNoColumn : column_of("index2");
  if (first == kNoColumn) {
    fail_at(entries.budget().name(), lines.line(),
            fmt::format("no column is headed '{}'; choose one",
                        is_forced ? excerpt(choice.column) : "index"),
            Remedy::column);
  }
  const std::size_t lane = column_of("lane");
  const std::size_t sample = column_of("sample_id");
  // A sample may have several rows, and a barcode may be used again in another lane.
  std::map<std::pair<std::string, std::string>, std::string> owners;
  std::set<std::size_t> lengths;
  while ((line = next_row(lines)) && !section_title(trim(*line))) {
    const auto& cells = split_cells(row, *line, separator);
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? cells[column] : "";
    };
    const std::size_t needed = 1 + std::max(first, second == kNoColumn ? 0 : second);
    if (!cells.empty() && cells.size() <= needed && cells.back().starts_with('"')) {
      lines.fail("a quote does not close on this line; keep each sample on one line");
    }
    const std::string barcode = std::string(cell(first)).append(cell(second));
    entries.add(barcode);
    if (!is_dna(barcode)) continue;
    constexpr double kBytesOfANode = 160;
    entries.budget().claim(kBytesOfANode + static_cast<double>(line->size()));
    const auto [owner, is_new] =
        owners.try_emplace({std::string(cell(lane)), in_capitals(barcode)}, cell(sample));
    if (!is_new && (sample == kNoColumn || owner->second != cell(sample)))
      entries.add_clash(barcode);
    lengths.insert(barcode.size());
  }
  if (lengths.size() > 1) {
    entries.note(fmt::format(
        "its barcodes have from {} to {} letters, and only those of one length are compared",
        *lengths.begin(), *lengths.rbegin()));
  }
}

}  // namespace gladder::ladder
