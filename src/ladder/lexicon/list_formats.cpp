#include "lexicon/list_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "gladder/ladder/problem.h"
#include "hunspell/dictionary.h"
#include "language/letters.h"
#include "lexicon/fields.h"
#include "lexicon/frequency_column.h"
#include "lexicon/headings.h"
#include "read_budget.h"

namespace gladder::ladder {
namespace {

void read_plain(LineStream lines, std::size_t heading_lines, EntryCollector& entries) {
  while (lines.line() < heading_lines) {
    const std::string_view line = lines.next().value_or("");
    if (lines.line() == heading_lines) entries.skip(Skipped::Reason::header, trim(line));
  }
  CsvRow row;
  FrequencyColumn frequencies(entries);  // A few of the words may have one.
  while (const std::optional<std::string_view> line = lines.next()) {
    if (entries.add_if_plain(*line)) continue;
    lines.require_text(*line);
    // Lists pasted from code or saved by a spreadsheet have quotes and commas around their words.
    const std::string_view content = without_comment(*line);
    auto& fields = split_fields(row, content, separator_in(content));
    if (fields.size() == 2 && looks_numeric(fields[0]) != looks_numeric(fields[1])) {
      if (looks_numeric(fields[0])) std::swap(fields[0], fields[1]);
      frequencies.add(fields[0], fields[1], lines.line());
    } else {
      for (const std::string_view field : fields) entries.add(field);
    }
  }
  frequencies.finish();
}

/// Blanks separate words if every line has them, or all but the last of three or more. On only
/// some lines they make phrases.
bool is_blank_separated(LineReader lines) {
  for (std::size_t above = 0; const auto line = next_content(lines); ++above) {
    if (line->find_first_of("\t;,") != std::string_view::npos) return false;
    if (line->find(' ') == std::string_view::npos) return above >= 2 && !next_content(lines);
  }
  return true;
}

void read_blank_separated(LineReader lines, EntryCollector& entries) {
  CsvRow row;
  while (const std::optional<std::string_view> line = next_content(lines)) {
    for (const std::string_view word : split_fields(row, *line, ' ')) entries.add(word);
  }
}

/// A line of Knuth's words.dat is a word, a mark for its class, and its counts in seven sources.
/// They are weighted as the GraphBase does by default.
void read_graphbase(LineReader lines, EntryCollector& entries) {
  constexpr std::array kSourceWeights = {4, 2, 2, 1, 1, 1, 1};
  while (const std::optional<std::string_view> line = next_content(lines)) {
    if (line->starts_with('*')) continue;
    const std::string_view word = line->substr(0, line->find_first_of("*+ "));
    std::string_view rest = line->substr(word.size());
    double weight = rest.starts_with('*') ? 100 : rest.starts_with('+') ? 10 : 0;
    for (const int source_weight : kSourceWeights) {
      if (rest.empty()) break;
      rest.remove_prefix(1);
      int count = 0;
      rest.remove_prefix(std::from_chars(rest.begin(), rest.end(), count).ptr - rest.begin());
      weight += static_cast<double>(source_weight) * count;
    }
    entries.add(word, weight);
  }
}

bool has_hunspell_name(std::string_view name) {
  if (name.ends_with(".gz")) name.remove_suffix(3);
  return name.ends_with(".dic") || name.ends_with(".DIC");
}

bool has_hunspell_flags(LineReader lines) {
  if (lines.rest().find('/') == std::string_view::npos) return false;

  // Hunspell starts with a word count. Without one, many lines must have flags, as "and/or" is
  // none.
  bool has_count = false;
  std::size_t all = 0;
  std::size_t flagged = 0;
  while (const std::optional<std::string_view> line = next_content(lines)) {
    if (all++ == 0) has_count = is_stem_count(*line);
    const std::size_t slash = line->find('/');
    flagged += slash != std::string_view::npos && is_word(line->substr(0, slash));
  }
  return flagged > 0 && (has_count || flagged * 3 > all);
}

/// A short file costs nothing to hold, and may then turn out to be something else.
bool is_long_list_of_dna(LineReader lines) {
  constexpr std::size_t kEnoughLines = 200;
  while (lines.line() < kEnoughLines) {
    if (!is_dna(without_well_number(lines.next().value_or("")))) return false;
  }
  return true;
}

/// Any number may rank words, but a wrong count gives wrong clusters. So a guess is told.
void choose_counts(TableLayout& layout, const LineReader& lines, const ColumnChoice& choice,
                   EntryCollector& entries) {
  const std::vector<std::string>& header = layout.header;
  if (header.empty()) {
    constexpr std::size_t kFewestRanks = 10;  // Fewer counts may well run 1, 2, 3.
    if (layout.holds_ranks) layout.holds_ranks = sample_rows(lines).size() >= kFewestRanks;
    return;
  }
  const auto title = [&](std::size_t column) {
    return column < header.size() ? excerpt(header[column]) : "";
  };
  if (!choice.column.empty() && !choice.is_all() && !layout.is_chosen) {
    entries.note(fmt::format("read its column '{}', and not '{}'", title(layout.word_column),
                             excerpt(choice.column)));
  }
  const std::optional<std::size_t> named = column_of_counts(header);
  std::size_t& column = layout.frequency_column;
  if (named && named != layout.word_column) {
    column = *named;
    layout.holds_ranks = false;
  } else if (names_remarks(title(column))) {
    column = kNoColumn;
    layout.holds_ranks = false;
    entries.note("no column is headed 'count', so each row counts once");
  } else if (column != kNoColumn && !names_frequencies(title(column))) {
    entries.note(fmt::format(
        "took its column '{}' for the counts; if that is wrong, head the right one 'count'",
        title(column)));
  }
}

}  // namespace

void read_list(std::string_view text, std::string_view name, const ColumnChoice& choice,
               EntryCollector& entries) {
  text = without_fence(text);
  // JSON and posed problems are recognised first, as their one line may pass the limit on lines.
  const std::string_view start =
      text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  const LineReader lines(text, entries.budget());
  constexpr std::size_t kHead = 1 << 12;
  if (is_sample_sheet(LineReader(start.substr(0, kHead), name))) {
    return read_sample_sheet(lines, choice, entries);
  }
  if (start.starts_with('[') || start.starts_with("{\""))
    return read_json_list(text, name, choice, entries);
  if (!start.starts_with('{') && is_problem(text)) return read_problem_list(text, name, entries);
  LineReader ahead = lines;
  std::string_view first = next_content(ahead).value_or("");
  while (first.starts_with(';')) first = next_content(ahead).value_or("");

  if (first.starts_with('<')) ahead.fail("this is a web page or XML; save the list as plain text");
  if (first.starts_with("{\\rtf")) ahead.fail("this is rich text; save the list as plain text");
  if (first.starts_with("@HD\t") || first.starts_with("@SQ\t")) {
    ahead.fail("these are alignments in SAM; give FASTQ, or a list of their tags");
  }
  if (first.starts_with('[') || first.starts_with('{'))
    return read_json_list(text, name, choice, entries);
  if (first.starts_with('>')) return read_fasta(LineStream(lines), entries);
  if (is_fastq(lines)) return read_fastq(LineStream(lines), entries);
  if (first.starts_with("* File \"")) return read_graphbase(lines, entries);
  if (choice.use != ColumnChoice::Use::always &&
      (has_hunspell_name(name) || has_hunspell_flags(lines))) {
    // The pronouncing dictionaries of speech recognisers end in ".dic" too.
    if (is_stem_count(first) || !read_glossary(lines, entries)) read_stems(lines, entries);
    return;
  }

  if (!choice.is_all() && is_table_of_samples(lines))
    return read_table_of_samples(lines, choice, entries);
  std::optional<TableLayout> layout = find_layout(lines, choice);
  const bool may_be_glossary = !choice.is_all() && (!layout || layout->is_only_labelled);
  if (may_be_glossary && read_glossary(lines, entries)) return;
  if (!layout) layout = find_layout_of_bare_columns(lines, choice);
  if (layout && entries.counts()) choose_counts(*layout, lines, choice, entries);
  if (layout) return read_table(lines, *layout, entries);
  if (is_blank_separated(lines)) return read_blank_separated(lines, entries);
  read_plain(LineStream(lines), below_heading_of_sequences(lines, entries.counts()).line(),
             entries);
}

bool stream_list(InputFile& file, const ColumnChoice& choice, EntryCollector& entries) {
  const std::string start = LineStream::start_of(file);
  const LineReader lines(start, "");
  if (is_fastq(lines)) {
    read_fastq(LineStream(file, entries.budget()), entries);
    return true;
  }
  // Text in another encoding has to be decoded as a whole. The titles of FASTQ are not read at all.
  if (is_fasta(lines) && assumed_encoding(start).empty() && !is_problem(start)) {
    read_fasta(LineStream(file, entries.budget()), entries);
    return true;
  }
  if (!entries.counts() || choice.use == ColumnChoice::Use::always ||
      !assumed_encoding(start).empty())
    return false;
  const LineReader below = below_heading_of_sequences(lines, /*may_be_alone=*/false);
  if (!is_long_list_of_dna(below)) return false;
  read_plain(LineStream(file, entries.budget()), below.line(), entries);
  return true;
}

}  // namespace gladder::ladder
