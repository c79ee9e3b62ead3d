// Lists with a definition or a pronunciation after each word. They have to be told from lists with
// several words on a line: a definition has marks that words lack, or is prose.

#include <algorithm>
#include <set>
#include <span>

#include "language/letters.h"
#include "lexicon/fields.h"
#include "lexicon/headings.h"
#include "lexicon/list_formats.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr std::string_view kGlossSeparators = "\t ,;|:=";

struct GlossLine {
  std::string_view head;
  std::string_view gloss;
  bool has_wide_gap = false;
};

using GlossLines = std::span<const GlossLine>;

/// The mark that ends the first word of `line`, or 0.
char gloss_separator(std::string_view line) {
  if (line.find('\t') != line.npos) return '\t';
  const std::size_t first = line.find_first_of(kGlossSeparators);
  if (first == line.npos) return 0;
  const char next = line[std::min(line.find_first_not_of(' ', first), line.size() - 1)];
  return kGlossSeparators.find(next) != line.npos ? next : ' ';
}

GlossLine split_gloss(std::string_view line, char separator) {
  const bool by_blank = separator == ' ';
  const std::size_t at =
      by_blank ? std::min(line.find_first_of(" \t"), line.find("\u00A0")) : line.find(separator);
  std::string_view head = unquoted(line.substr(0, at));
  // CMUdict numbers a word's other pronunciations: "READ(2)".
  const std::size_t bracket = head.find_last_not_of("0123456789", head.size() - 2);
  if (head.ends_with(')') && bracket != head.npos && head[bracket] == '(') {
    head = head.substr(0, bracket);
  }
  if (at == line.npos) return {head, ""};
  return {head, trim_spaces(line.substr(by_blank ? at : at + 1)),
          line.substr(at).starts_with("  ")};
}

bool has_letter(std::string_view text, bool (*test)(char32_t)) {
  while (!text.empty()) {
    if (test(take_code_point(text))) return true;
  }
  return false;
}

bool is_in_capitals(std::string_view text) {
  return has_letter(text, is_capital) && !has_letter(text, is_small);
}

/// Whether this line alone shows that more than words follow its first.
bool is_plainly_glossed(const GlossLine& line, char separator) {
  if (line.gloss.empty()) return false;
  if (separator == ':' || separator == '=') return true;
  if (separator != ' ') {
    const std::string_view cell = unquoted(line.gloss.substr(0, line.gloss.find(separator)));
    return cell.find_first_of(" []/<(") != cell.npos;
  }
  const std::string_view opening = line.gloss.substr(0, line.gloss.find(' '));
  return line.gloss.find_first_of("[]()<>{}/,;:.") != line.gloss.npos || is_dash(opening) ||
         (has_digit(line.gloss) && has_letter(line.gloss, is_capital) && !has_digit(line.head)) ||
         is_in_capitals(line.head) != is_in_capitals(line.gloss) ||
         (line.has_wide_gap && opening != line.gloss && line.gloss.find("  ") == line.gloss.npos);
}

/// Whether what follows the first words, after blanks, reads as phrases: words of many lengths, of
/// which some, like "a" and "to", come back in line after line.
bool is_prose(GlossLines lines) {
  constexpr std::size_t kFewestLines = 4;
  CsvRow row;
  std::set<std::string> distinct;
  std::set<std::size_t> lengths;
  std::size_t words = 0;
  for (const GlossLine& line : lines) {
    const auto& fields = split_fields(row, line.gloss, ' ');
    words += std::set(fields.begin(), fields.end()).size();
    distinct.insert(fields.begin(), fields.end());
    for (const std::string_view field : fields) lengths.insert(field.size());
  }
  return lines.size() >= kFewestLines && words >= 2 * lines.size() && lengths.size() >= 3 &&
         10 * distinct.size() < 9 * words;
}

/// From the middle of a long list, since sorting brings the odd entries to its start.
std::vector<std::string_view> middle_lines(LineReader lines) {
  constexpr std::size_t kLongText = 1 << 16;
  if (lines.rest().size() < kLongText) return sample_rows(lines);
  lines = LineReader(lines.rest().substr(lines.rest().size() / 2), "");
  std::ignore = lines.next_of_any_length();
  return sample_rows(lines);
}

/// The lines that have more than a word, or none if those are under a tenth of the sample.
std::vector<std::string_view> lines_with_more(std::vector<std::string_view> sample) {
  const std::size_t all = sample.size();
  std::ranges::transform(sample, sample.begin(), trim);
  std::erase_if(sample, [](std::string_view line) { return gloss_separator(line) == 0; });
  if (10 * sample.size() < all) sample.clear();
  return sample;
}

/// The separator that most lines have, or 0.
char usual_separator(std::span<const std::string_view> sample) {
  const auto is_usual = [&](char separator) {
    return 2 * std::ranges::count(sample, separator, gloss_separator) > std::ssize(sample);
  };
  const auto* const usual = std::ranges::find_if(kGlossSeparators, is_usual);
  return usual == kGlossSeparators.end() ? '\0' : *usual;
}

bool is_glossary(GlossLines lines, char separator) {
  std::set<std::string_view> heads;
  std::size_t runs = 0;  // A word may have several lines, but they stand together.
  for (std::size_t at = 0; at < lines.size(); ++at) {
    heads.insert(lines[at].head);
    runs += at == 0 || lines[at].head != lines[at - 1].head ? 1 : 0;
  }
  const auto most = [&](auto test) {
    return 2 * std::ranges::count_if(lines, test) > std::ssize(lines);
  };
  if (heads.size() < 2 || 10 * heads.size() < 9 * runs) return false;
  if (!most([](const GlossLine& line) { return is_word(line.head); })) return false;
  return most([&](const GlossLine& line) { return is_plainly_glossed(line, separator); }) ||
         (separator == ' ' && is_prose(lines));
}

}  // namespace

bool read_glossary(const LineReader& start, EntryCollector& entries) {
  const std::vector<std::string_view> sample = lines_with_more(middle_lines(start));
  const char separator = usual_separator(sample);
  if (separator == 0) return false;
  std::vector<GlossLine> glossed(sample.size());
  std::ranges::transform(sample, glossed.begin(),
                         [&](std::string_view line) { return split_gloss(line, separator); });
  if (!is_glossary(glossed, separator)) return false;

  // A title has blanks too, so then only capitals can show where the words begin.
  const auto capitals = std::ranges::count_if(glossed, is_in_capitals, &GlossLine::head);
  const bool words_are_in_capitals = separator == ' ' && 4 * capitals >= 3 * std::ssize(glossed);
  bool is_above_words = true;
  for (LineReader lines = start; const auto text = next_content(lines);) {
    const GlossLine line = split_gloss(*text, separator);
    is_above_words =
        is_above_words && ((words_are_in_capitals && has_letter(line.head, is_small)) ||
                           (names_words(line.head) && is_known_heading(line.gloss)));
    if (is_above_words) {
      entries.skip(Skipped::Reason::header, *text);
    } else {
      entries.add(line.head);
    }
  }
  entries.note("took the first word of each line; if the rest are words too, ask for 'all'",
               Remedy::column);
  return true;
}

}  // namespace gladder::ladder
