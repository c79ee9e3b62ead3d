// Illumina's sample sheets, and its other tables whose barcodes are headed "index".

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "lexicon/fields.h"
#include "lexicon/frequency_column.h"
#include "lexicon/headings.h"
#include "lexicon/list_formats.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

using Cells = std::span<const std::string_view>;

/// "Data" for the line "[Data],,,". Nullopt for any other kind of line.
std::optional<std::string_view> section_title(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(",;\t") + 1);
  if (line.size() > 2 && line.front() == '"') line = line.substr(1, line.size() - 2);
  if (line.size() < 3 || line.front() != '[' || line.back() != ']') return std::nullopt;
  return line.substr(1, line.size() - 2);
}

bool holds_samples(std::string_view title) { return is_one_of(title, {"data", "bclconvert_data"}); }

std::size_t column_headed(Cells header, std::initializer_list<std::string_view> titles) {
  return find_column(header, [&](std::string_view cell) { return is_one_of(cell, titles); });
}

/// Finds the barcodes that two samples share. A sample may have several rows, and a barcode may be
/// used again in another lane.
class ClashFinder {
 public:
  ClashFinder(Cells header, EntryCollector& entries)
      : entries_(entries),
        lane_(column_headed(header, {"lane"})),
        id_(column_headed(header, {"sample_id", "sampleid", "sample"})),
        name_(column_headed(header, {"sample_name"})) {}

  void add(const std::string& barcode, Cells cells) {
    std::string_view sample = cell_of(cells, id_);
    if (sample.empty()) sample = cell_of(cells, name_);
    const std::pair place(std::string(cell_of(cells, lane_)), upper_case(barcode));
    constexpr double kBytesOfANode = 160;
    entries_.budget().claim(
        kBytesOfANode + static_cast<double>(place.first.size() + barcode.size() + sample.size()));
    const auto [owner, is_new] = owners_.try_emplace(place, sample);
    if (!is_new && (sample.empty() || owner->second != sample)) entries_.add_clash(barcode);
    lengths_.insert(barcode.size());
  }

  void finish() const {
    if (lengths_.size() < 2) return;
    entries_.note(fmt::format(
        "its barcodes have from {} to {} letters, and only those of one length are compared",
        *lengths_.begin(), *lengths_.rbegin()));
  }

 private:
  EntryCollector& entries_;
  std::size_t lane_;
  std::size_t id_;
  std::size_t name_;
  std::map<std::pair<std::string, std::string>, std::string> owners_;  // By lane and barcode.
  std::set<std::size_t> lengths_;
};

}  // namespace

bool is_sample_sheet(LineReader lines) {
  constexpr int kMostLinesAbove = 4;
  for (int above = 0; above <= kMostLinesAbove; ++above) {
    const std::optional<std::string_view> title = section_title(next_content(lines).value_or(""));
    if (title) return holds_samples(*title) || is_one_of(*title, {"header", "reads", "settings"});
  }
  return false;
}

bool is_table_of_samples(LineReader lines) {
  const std::string_view line = next_row(lines).value_or("");
  const char separator = separator_in(line);
  CsvRow row;
  const Cells header = split_cells(row, line, separator);
  const std::size_t index = column_headed(header, {"index"});
  if (index == kNoColumn || std::ranges::any_of(header, names_words)) return false;
  return looks_like_dna(cell_of(split_cells(row, next_row(lines).value_or(""), separator), index));
}

void read_sample_sheet(LineReader lines, const ColumnChoice& choice, EntryCollector& entries) {
  std::optional<std::string_view> line = next_content(lines);
  while (line && !holds_samples(section_title(*line).value_or(""))) line = next_content(lines);
  read_table_of_samples(lines, choice, entries);
}

void read_table_of_samples(LineReader lines, const ColumnChoice& choice, EntryCollector& entries) {
  std::optional<std::string_view> line = next_row(lines);
  if (!line) lines.fail("this sample sheet lists no samples; add its [Data] section");
  const char separator = separator_in(*line);
  CsvRow row;
  const Cells header = split_cells(row, *line, separator);
  const bool is_forced = choice.use == ColumnChoice::Use::always;
  const std::size_t chosen =
      choice.use == ColumnChoice::Use::in_doubt ? kNoColumn : choice.column_in(header);
  // A sample with two indexes is known by both together.
  const std::size_t first =
      is_forced || chosen != kNoColumn ? chosen : column_headed(header, {"index"});
  const std::size_t second = chosen != kNoColumn ? kNoColumn : column_headed(header, {"index2"});
  if (first == kNoColumn) {
    fail_at(entries.budget().name(), lines.line(),
            fmt::format("no column is headed '{}'; choose one",
                        is_forced ? excerpt(choice.column) : "index"),
            Remedy::column);
  }
  const std::size_t needed = 1 + std::max(first, second == kNoColumn ? 0 : second);
  const std::size_t count = column_of_counts({header.begin(), header.end()}).value_or(kNoColumn);
  ClashFinder clashes(header, entries);
  FrequencyColumn counts(entries);
  while ((line = next_row(lines)) && !section_title(trim(*line))) {
    const Cells cells = split_cells(row, *line, separator);
    if (!cells.empty() && cells.size() <= needed && cells.back().starts_with('"')) {
      lines.fail("a quote does not close on this line; keep each sample on one line");
    }
    const std::string barcode = std::string(cell_of(cells, first)).append(cell_of(cells, second));
    counts.add(barcode, entries.counts() ? cell_of(cells, count) : "", lines.line());
    if (!entries.counts() && is_dna(barcode)) clashes.add(barcode, cells);
  }
  counts.finish();
  clashes.finish();
}

}  // namespace gladder::ladder
