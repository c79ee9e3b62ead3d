#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>
#include <utility>

#include "csv_row.h"
#include "render/writers.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

std::string cell_of(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value.content())) return csv_cell(*text);
  if (const auto* number = std::get_if<BigInt>(&value.content())) return number->to_string();
  return value.to_json();
}

void write_csv(std::ostream& out, std::span<const Puzzle> puzzles) {
  if (puzzles.empty()) return;
  const Record first = puzzles.front().fields();
  for (const Field& field : first.fields()) out << field.name << ',';
  out << "solution\n";
  for (const Puzzle& puzzle : puzzles) {
    const Record record = puzzle.fields();
    for (const Field& field : record.fields()) out << cell_of(field.value) << ',';
    out << csv_cell(fmt::format("{}", fmt::join(puzzle.solution, " "))) << '\n';
  }
}

void write_json_array(std::ostream& out, std::span<const Puzzle> puzzles) {
  out << '[';
  for (const char* comma = "\n"; const Puzzle& puzzle : puzzles) {
    out << std::exchange(comma, ",\n")
        << puzzle.fields().add("solution", puzzle.solution).to_json();
  }
  out << "\n]\n";
}

}  // namespace

PuzzleFormat puzzle_format_named(std::string_view name) {
  if (name == "csv") return PuzzleFormat::csv;
  if (name == "json") return PuzzleFormat::json;
  if (name == "html" || name == "htm") return PuzzleFormat::html;
  throw InputError(fmt::format(
      "puzzles are written as csv, json or html, not '{}'; end the file's name with one of those",
      excerpt(name)));
}

void write_puzzles(std::ostream& out, const Lexicon& lexicon, std::span<const Puzzle> puzzles,
                   PuzzleFormat format, const Worksheet& worksheet) {
  switch (format) {
    case PuzzleFormat::csv:
      return write_csv(out, puzzles);
    case PuzzleFormat::json:
      return write_json_array(out, puzzles);
    case PuzzleFormat::html:
      return write_worksheet(out, lexicon, puzzles, worksheet);
  }
}

}  // namespace gladder::ladder
