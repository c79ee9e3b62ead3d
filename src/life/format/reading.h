#pragma once

// Reading has two steps. A reader reports what its file says, and knows nothing of rules or
// options. `make_document` then finds the rule, chooses the grid and puts the cells on it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/life/document.h"
#include "pattern/node_arena.h"
#include "read_budget.h"
#include "rule/lookup.h"
#include "text_input.h"

namespace gladder::life {

class Choice;

struct Reading {
  /// Its rule and its topology are yet to be set.
  Document document;

  /// As spelled, with any grid suffix; empty if the file names none.
  std::string rule;
  std::size_t rule_line = 0;
  std::map<std::string, RuleText> enclosed_rules;

  /// The rectangle that the file draws, or that its header claims.
  std::optional<Box> frame;
  /// A picture's rectangle with its dead cells, where that counts only if a board is asked for.
  std::optional<Box> drawing;
  /// Where the top-left of the frame, the runs or the drawing lies, once the cells are on their
  /// grid.
  std::optional<Point> drawn_from;
  /// Whether the frame is a board with dead edges.
  bool is_board = false;
  /// Whether the file gives coordinates. If not, the cells are centred on a bounded grid.
  bool is_positioned = false;
  /// A grid that is given apart from the rule, as in MCell.
  Topology grid;
  /// From our marker: the file's grid is a board, and its top-left cell really lies here.
  std::optional<Point> board_corner;
  /// From our marker: where the top-left of the cells' bounding box lies.
  std::optional<Point> position;
  BigInt generation;

  /// Of an apgcode: the bits of its cells' values, whose states depend on the rule.
  std::vector<Pattern> layers;

  /// Where the highest state first occurs, for the message if the rule lacks it; 0 if unknown.
  std::size_t highest_state_line = 0;
};

/// Where the cells of an input go, so that they count against its job.
[[nodiscard]] inline NodeArena arena_for(const ReadBudget& budget) {
  return NodeArena(budget.context().memory, budget.subject());
}

/// Recognises the format and reads it. Gzip is undone here; zip is not.
[[nodiscard]] Reading read_any_format(std::string bytes, Choice choice, ReadBudget& budget);

[[nodiscard]] Document make_document(Reading reading, const ReadOptions& options,
                                     ReadBudget& budget);

[[nodiscard]] Reading read_rle(const LineReader& start, Choice& choice);
[[nodiscard]] Reading read_xlife(const LineReader& lines, Choice& choice);
[[nodiscard]] Reading read_macrocell(LineReader lines);
[[nodiscard]] Reading read_plaintext(LineReader lines);
[[nodiscard]] Reading read_life_10x(LineReader lines);
[[nodiscard]] Reading read_mcell(LineReader lines);
[[nodiscard]] Reading read_apgcode(LineReader lines);
/// The cells of an apgcode, once its rule is set.
[[nodiscard]] Pattern pattern_of_layers(const Reading& reading, const ReadBudget& budget);
[[nodiscard]] Reading read_json_matrix(std::string_view text, ReadBudget& budget);
/// A JSON matrix after "board =" or "Input:", in a text for which `is_posed_matrix` holds.
[[nodiscard]] Reading read_posed_matrix(std::string_view text, ReadBudget& budget);
[[nodiscard]] bool is_posed_matrix(std::string_view text);
[[nodiscard]] Reading read_text_matrix(LineReader lines);
[[nodiscard]] Reading read_pbm(std::string_view bytes, Choice& choice, ReadBudget& budget);
[[nodiscard]] Reading read_png(std::string_view bytes, ReadBudget& budget);
/// Reads the chosen entry, or else the archive's only pattern. Appends the entry to the name.
[[nodiscard]] Reading read_zip(std::string_view bytes, const Choice& choice, ReadBudget& budget);
/// From "WxH[:SEED]".
[[nodiscard]] Reading read_soup(std::string_view shape, ReadBudget& budget);
/// The RLE body of a built-in pattern.
[[nodiscard]] std::optional<std::string_view> built_in_pattern(std::string_view name);

// What a text looks like.
[[nodiscard]] bool is_xlife(LineReader lines);
/// RLE whose header follows a comment or a title on the same line.
[[nodiscard]] bool is_run_together_rle(LineReader lines);

// What a trimmed line looks like.
[[nodiscard]] bool is_rle_body(std::string_view line);
[[nodiscard]] bool is_picture_row(std::string_view line);
/// dbLife's "21k154h@!".
[[nodiscard]] bool is_dblife_position(std::string_view line);
[[nodiscard]] bool is_rle_header(std::string_view line);
[[nodiscard]] bool is_apgcode(std::string_view line);
[[nodiscard]] bool is_matrix_row(std::string_view line);

/// A whole number of any size. Fails at the current line, calling the number `what`.
[[nodiscard]] BigInt read_big_number(std::string_view digits, std::string_view what,
                                     const LineReader& lines);
/// From "x,y" or "x y".
[[nodiscard]] Point read_point(std::string_view text, const LineReader& lines);
[[nodiscard]] BigInt read_generation(std::string_view digits, const LineReader& lines);

}  // namespace gladder::life
