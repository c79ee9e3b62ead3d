#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

#include "gladder/ladder/ladder_set.h"
#include "gladder/ladder/puzzle.h"

namespace gladder::ladder {

enum class GraphFormat { json, dot, svg };

/// Writes the layered graph of `ladders`, with the letter that each step changes marked.
/// Throws LimitError for an SVG of more words than anyone could read.
void write_graph(std::ostream& out, const LadderSet& ladders, GraphFormat format);

enum class PuzzleFormat { csv, json, html };

/// By a file's extension, such as "csv". Throws InputError.
[[nodiscard]] PuzzleFormat puzzle_format_named(std::string_view name);

/// What a worksheet says, so that it can be in any language. A text may be empty.
struct Worksheet {
  std::string title = "Word ladders";
  std::string instructions = {};
  std::string answers_title = "Answers";
  /// Whether to shade the letter that each step changes.
  bool hints = false;

  /// With instructions in English.
  [[nodiscard]] static Worksheet for_moves(const Moves& moves);
};

/// Writes puzzles with their solutions: a row or a JSON object for each, or a worksheet to print,
/// whose answers start on a new page.
void write_puzzles(std::ostream& out, const Lexicon& lexicon, std::span<const Puzzle> puzzles,
                   PuzzleFormat format, const Worksheet& worksheet = {});

/// A word cut in three, so that a display can mark the middle.
struct MarkedWord {
  std::string_view before;
  std::string_view changed;
  std::string_view after;
};

/// Finds the letters of `word` that the step from `previous` brought in; none for a deletion.
[[nodiscard]] MarkedWord mark_change(std::string_view previous, std::string_view word);
/// The same by the letters of a lexicon, which may be graphemes and may ignore case.
[[nodiscard]] MarkedWord mark_change_in(const Lexicon& lexicon, std::string_view previous,
                                        std::string_view word);

}  // namespace gladder::ladder
