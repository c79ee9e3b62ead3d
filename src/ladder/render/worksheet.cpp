// A page to print. It names no paper, and its puzzles flow in rows that are never split, so it fits
// A4 and Letter alike. Apart from the texts of `Worksheet`, it has no words of any language.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "lexicon/word_table.h"
#include "render/writers.h"

namespace gladder::ladder {
namespace {

// In whole CSS pixels, of 1/96 inch, or the lines would print unevenly. The page is the narrower of
// the two papers, and the shorter, less the margins.
constexpr std::size_t kPageWidth = 672;
constexpr std::size_t kPageHeight = 812;
constexpr std::size_t kLargestBox = 36;
constexpr std::size_t kSmallestBox = 15;

constexpr std::string_view kWorksheetStyle = R"(
@page { margin: 14mm }
body { font: 11pt "Noto Sans", "DejaVu Sans", Arial, sans-serif; color: #000; margin: 0 1mm;
  print-color-adjust: exact; -webkit-print-color-adjust: exact }
@media screen { body { max-width: 182mm; margin: 10mm auto } }
header { display: flex; align-items: baseline; gap: 8mm }
h1, h2 { font-size: 18pt; margin: 0 0 2mm; overflow-wrap: anywhere }
.name { flex: 1 0 55mm; border-bottom: 1px solid }
header + p { margin: 0 }
main { display: grid; grid-template-columns: repeat(auto-fill, var(--width)); gap: 0 7mm;
  justify-content: space-between }
section { break-inside: avoid; padding-top: 5mm }
h3 { font-size: 9pt; font-weight: normal; margin: 0 0 1mm; display: flex; gap: 1.5mm;
  white-space: nowrap }
h3 .level { margin-inline-start: auto }
.rung { display: flex; margin-top: -1px }
.rung span { box-sizing: border-box; flex: none; width: calc(var(--box) + 1px);
  height: calc(var(--box) + 1px); margin-inline-end: -1px; border: 1px solid;
  font-size: calc(var(--box) * 0.58); font-weight: bold; display: flex; align-items: center;
  justify-content: center }
.rung .hint { background: #d4d4d4 }
#answers { break-before: page }
@media screen { #answers { margin-top: 15mm } }
ol { font-size: 10pt; columns: 80mm; column-gap: 6mm; margin: 3mm 0 0; padding: 0 }
li { break-inside: avoid; margin: 0 0 1.5mm; margin-inline-start: 11mm; overflow-wrap: anywhere }
)";

/// The word as it stands in its boxes: as it is shown, unless that has other letters than count.
std::string boxed_form(const WordTable& table, const std::string& word) {
  const std::string key = table.key(word);
  return table.alphabet.pieces(word).size() == table.alphabet.length_of(key) ? word : key;
}

std::string_view stars_for(const Puzzle& puzzle) {
  if (!puzzle.difficulty) return "";
  const std::string_view level = puzzle.difficulty->level();
  return level == "easy" ? "★☆☆" : level == "medium" ? "★★☆" : "★★★";
}

void write_boxes(std::ostream& out, const Lexicon& lexicon, const Ladder& solution, bool hints) {
  const WordTable& table = table_of(lexicon);
  out << "<div dir=\"auto\">\n";  // Hebrew and Arabic fill their boxes from the right.
  for (std::size_t step = 0; step < solution.size(); ++step) {
    const bool is_given = step == 0 || step + 1 == solution.size();
    const std::string word = boxed_form(table, solution[step]);
    const std::string_view changed =
        hints && step > 0 ? mark_change_in(lexicon, solution[step - 1], word).changed : "";
    out << "<div class=\"rung\">";
    for (const std::string_view letter : table.alphabet.pieces(word)) {
      const bool is_hint = !changed.empty() && letter.data() >= changed.data() &&
                           letter.data() < changed.data() + changed.size();
      out << (is_hint ? "<span class=\"hint\">" : "<span>")
          << (is_given ? escape_markup(letter) : "") << "</span>";
    }
    out << "</div>\n";
  }
  out << "</div>";
}

void write_answers(std::ostream& out, const Lexicon& lexicon, std::span<const Puzzle> puzzles,
                   const Worksheet& worksheet) {
  out << fmt::format("<div id=\"answers\"><h2 dir=\"auto\">{}</h2>\n<ol dir=\"auto\">\n",
                     escape_markup(worksheet.answers_title));
  for (const Puzzle& puzzle : puzzles) {
    const Ladder& words = puzzle.solution;
    out << "<li>" << escape_markup(words.front());
    for (std::size_t step = 1; step < words.size(); ++step) {
      out << " · " << marked_up(lexicon, words[step], {words[step - 1]}, "<u>", "</u>");
    }
    out << "</li>\n";
  }
  out << "</ol></div>\n";
}

}  // namespace

Worksheet Worksheet::for_moves(const Moves& moves) {
  std::vector<std::string_view> ways;
  if (moves.change) ways.emplace_back("change one letter");
  if (moves.insert) ways.emplace_back("add one letter");
  if (moves.remove) ways.emplace_back("drop one letter");
  if (moves.anagram) ways.emplace_back("mix the letters");
  return {.instructions =
              fmt::format("Get from the top word to the bottom one. At each step, {} to "
                          "make a new word.",
                          fmt::join(ways, " or "))};
}

void write_worksheet(std::ostream& out, const Lexicon& lexicon, std::span<const Puzzle> puzzles,
                     const Worksheet& worksheet) {
  const WordTable& table = table_of(lexicon);
  std::size_t letters = 1;
  std::size_t rungs = 1;
  for (const Puzzle& puzzle : puzzles) {
    rungs = std::max(rungs, puzzle.solution.size());
    for (const std::string& word : puzzle.solution) {
      letters = std::max(letters, table.alphabet.length_of(table.key(word)));
    }
  }
  const std::size_t box =
      std::min({kLargestBox, kPageWidth / letters, std::max(kPageHeight / rungs, kSmallestBox)});
  const std::size_t width_of_heading = !puzzles.empty() && !puzzles.front().date.empty() ? 140 : 76;
  const bool has_language = table.speller && table.speller->language;

  out << fmt::format(
      R"(<!doctype html>
<html{}>
<meta charset="utf-8">
<title>{}</title>
<style>:root {{ --box: {}px; --width: {}px }}{}</style>
<header dir="auto"><h1>{}</h1><div class="name">✎</div></header>
<p dir="auto">{}</p>
<main>
)",
      has_language ? fmt::format(" lang=\"{}\"", table.speller->language->tag()) : "",
      escape_markup(worksheet.title), box, std::max(box * letters, width_of_heading),
      kWorksheetStyle, escape_markup(worksheet.title), escape_markup(worksheet.instructions));
  for (std::size_t number = 1; const Puzzle& puzzle : puzzles) {
    out << fmt::format("<section><h3><b>{}.</b> {} <span class=\"level\">{}</span></h3>\n",
                       number++, escape_markup(puzzle.date), stars_for(puzzle));
    write_boxes(out, lexicon, puzzle.solution, worksheet.hints);
    out << "</section>\n";
  }
  out << "</main>\n";
  write_answers(out, lexicon, puzzles, worksheet);
  out << "</html>\n";
}

}  // namespace gladder::ladder
