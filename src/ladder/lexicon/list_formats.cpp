#include "lexicon/list_formats.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "gladder/ladder/problem.h"
#include "lexicon/fields.h"
#include "lexicon/frequency_column.h"
#include "lexicon/spelling.h"
#include "read_budget.h"

namespace gladder::ladder {
namespace {

bool is_count(std::string_view line) {
  return !line.empty() && line.find_first_not_of("0123456789") == std::string_view::npos;
}

void read_plain(LineReader lines, std::string_view name, EntryCollector& entries) {
  CsvRow row;
  FrequencyColumn frequencies(entries, name);  // A few of the words may have one.
  while (const std::optional<std::string_view> line = lines.next()) {
    if (entries.add_if_plain(*line)) continue;
    // Lists pasted from code or saved by a spreadsheet have quotes and commas around their words.
    const std::string_view content = without_comment(*line);
    const std::size_t mark = content.find_first_of("\t;,");
    auto& fields = split_fields(row, content, mark != std::string_view::npos ? content[mark] : ',');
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

void read_hunspell(LineReader lines, EntryCollector& entries) {
  bool first = true;
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view content = without_comment(*line);
    if (content.empty() || line->starts_with('\t')) continue;
    std::string_view entry = content.substr(0, content.find_first_of("/\t"));
    // A blank may also start a description such as "po:noun".
    const std::size_t colon = entry.find(':');
    if (colon != std::string_view::npos) entry = entry.substr(0, entry.rfind(' ', colon));
    if (!std::exchange(first, false) || !is_count(entry)) entries.add(entry);
  }
}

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

bool is_hunspell(LineReader lines, std::string_view name) {
  if (name.ends_with(".gz")) name.remove_suffix(3);
  if (name.ends_with(".dic") || name.ends_with(".DIC")) return true;
  if (lines.rest().find('/') == std::string_view::npos) return false;

  // Hunspell starts with a word count. Without one, many lines must have flags, as "and/or" is
  // none.
  bool has_count = false;
  std::size_t all = 0;
  std::size_t flagged = 0;
  while (const std::optional<std::string_view> line = next_content(lines)) {
    if (all++ == 0) has_count = is_count(*line);
    const std::size_t slash = line->find('/');
    flagged += slash != std::string_view::npos && is_word(line->substr(0, slash));
  }
  return flagged > 0 && (has_count || flagged * 3 > all);
}

}  // namespace

void read_list(std::string_view text, std::string_view name, EntryCollector& entries) {
  text = without_fence(text);
  // JSON and posed problems are recognised first, as their one line may pass the limit on lines.
  const std::string_view start =
      text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (start.starts_with('[') || start.starts_with("{\""))
    return read_json_list(text, name, entries);
  if (!start.starts_with('{') && is_problem(text)) return read_problem_list(text, name, entries);
  const LineReader lines(text, entries.budget());
  LineReader ahead = lines;
  std::string_view first = next_content(ahead).value_or("");
  while (first.starts_with(';')) first = next_content(ahead).value_or("");

  if (first.starts_with('<')) ahead.fail("this is a web page or XML; save the list as plain text");
  if (first.starts_with("{\\rtf")) ahead.fail("this is rich text; save the list as plain text");
  if (first.starts_with('[') || first.starts_with('{')) return read_json_list(text, name, entries);
  if (first.starts_with('>')) return read_fasta(lines, entries);
  if (first.starts_with("* File \"")) return read_graphbase(lines, entries);
  if (is_hunspell(lines, name)) return read_hunspell(lines, entries);
  if (read_columns(text, name, entries)) return;
  if (is_blank_separated(lines)) return read_blank_separated(lines, entries);
  read_plain(lines, name, entries);
}

}  // namespace gladder::ladder
