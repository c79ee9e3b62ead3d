// The files that sequences of DNA come in.

#include <fmt/format.h>

#include <algorithm>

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

std::optional<std::string_view> next_filled(LineReader& lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    if (!trim(*line).empty()) return trim(*line);
  }
  return std::nullopt;
}

}  // namespace

void read_fasta(LineReader lines, EntryCollector& entries) {
  std::string sequence;
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view content = trim(*line);
    if (content.starts_with('>')) {
      entries.add(sequence);
      sequence.clear();
    } else if (!content.starts_with(';') && !content.starts_with('#')) {
      sequence += content;
    }
  }
  entries.add(sequence);
}

bool is_fastq(LineReader lines) {
  return next_filled(lines).value_or("").starts_with('@') && lines.next() &&
         next_filled(lines).value_or("").starts_with('+');
}

void read_fastq(LineReader lines, EntryCollector& entries) {
  const auto next_of_record = [&] {
    const std::optional<std::string_view> line = lines.next();
    if (!line) lines.fail("the last FASTQ record is cut off; get the whole file");
    return trim(*line);
  };
  while (const std::optional<std::string_view> title = next_filled(lines)) {
    if (!title->starts_with('@')) lines.fail("a FASTQ record must start with '@'; mend this one");
    const std::string_view sequence = next_of_record();
    if (!next_of_record().starts_with('+')) {
      lines.fail("the third line of a FASTQ record must start with '+'; mend this one");
    }
    if (next_of_record().size() != sequence.size()) {
      lines.fail("these qualities are not as many as their letters; get the whole file");
    }
    entries.add(sequence);
  }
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
  while ((line = next_row(lines)) && !section_title(trim(*line))) {
    const auto& cells = split_cells(row, *line, separator);
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? cells[column] : "";
    };
    entries.add(std::string(cell(first)).append(cell(second)));
  }
}

}  // namespace gladder::ladder
