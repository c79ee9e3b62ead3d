#pragma once

// The writers, and the views of a document that they share. `write_document` has already checked
// that the format can hold the states and that the result is not huge.

#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>

#include "gladder/life/document.h"

namespace gladder::life {

/// The top-left cell of a grid as Golly has it. Only a board's own corner lies elsewhere.
[[nodiscard]] inline Point centred_corner(const Topology& grid) {
  return {-(grid.width() / 2), -(grid.height() / 2)};
}

/// A document as other programs must see it: every grid is centred, and the rule counts its steps
/// from the pattern's generation.
struct CentredView {
  /// With `has_frame`, the format draws a rectangle, from whose corner some rules count places.
  explicit CentredView(const Document& document, bool has_frame = false);

  Pattern pattern;
  /// The cells' bounds, and a dead row or column if the rule's tiling starts there.
  Box frame{0, 0, -1, -1};
  /// Without the grid's suffix, and with it.
  std::string bare_rule;
  std::string rule;
  /// Where the top-left cell of a board really lies.
  std::optional<Point> board_corner;
};

/// What a format without coordinates draws: a bounded grid whole, and otherwise the live cells.
[[nodiscard]] std::optional<Box> drawn_box(const Document& document);

/// Calls `visit` with each row of `box`, from the top.
void for_each_row(const Pattern& pattern, const Box& box,
                  const std::function<void(std::span<const State>)>& visit);

enum class RunAlphabet { two_state, multistate, mcell };

/// Writes the cells from the top-left of their frame, in lines that start with `prefix`.
void write_runs(std::ostream& out, const CentredView& view, RunAlphabet alphabet,
                std::string_view prefix);

/// Whether the pattern's runs are few enough, and near enough together, to be listed.
[[nodiscard]] bool fits_as_runs(const Pattern& pattern);

void write_rle(std::ostream& out, const Document& document);
void write_plaintext(std::ostream& out, const Document& document);
void write_life_105(std::ostream& out, const Document& document);
void write_life_106(std::ostream& out, const Document& document);
void write_mcell(std::ostream& out, const Document& document);
void write_json_matrix(std::ostream& out, const Document& document);
void write_text_matrix(std::ostream& out, const Document& document);
void write_csv(std::ostream& out, const Document& document);
void write_tsv(std::ostream& out, const Document& document);
void write_pbm(std::ostream& out, const Document& document);
// These need memory in proportion to the pattern, or can work for long and write nothing.
void write_macrocell(std::ostream& out, const Document& document, const Context& context);
void write_png(std::ostream& out, const Document& document, const Context& context);
void write_zip(std::ostream& out, const Document& document, const Context& context);

/// "23/36" for "B36/S23", as the older formats have it. Any other spelling stays as it is.
[[nodiscard]] std::string survival_first(const std::string& rule);

/// Whether a program that places an MCell file's cells by itself would make them run differently.
[[nodiscard]] bool mcell_placement_matters(const Document& document);

/// Whether #BOARD and #WRAP can describe the grid.
[[nodiscard]] bool is_plain_rectangle(const Topology& grid);

}  // namespace gladder::life
