#include <fmt/format.h>

#include <ostream>

#include "format/comments.h"
#include "format/run_decoder.h"
#include "format/writing.h"
#include "gladder/error.h"
#include "rule/mcell/mcell.h"
#include "rule/phase.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

Topology read_mcell_board(std::string_view size, bool wraps, const LineReader& lines) {
  const auto sides = split(size, "xX ");
  try {
    if (sides.size() == 2) {
      return Topology::parse(fmt::format("{}{},{}", wraps ? 'T' : 'P', sides[0], sides[1]));
    }
  } catch (const InputError&) {
    lines.fail("#BOARD takes two sides of up to 2,000,000,000 cells");
  }
  lines.fail("write the board's size like #BOARD 80x60");
}

/// Where Golly puts the first cell of a body whose live cells fill `cells`. The one-dimensional
/// games start on the top row.
Point mcell_corner(const Topology& grid, const Box& cells, bool is_on_top_row) {
  if (grid.edges() == Edges::plane) return {};
  const auto margin = [](std::int64_t side, const BigInt& used) {
    return std::max((side + 1 - used) / 2, BigInt(0));
  };
  const Point corner = centred_corner(grid);
  return {corner.x + margin(grid.width(), cells.width()),
          corner.y + (is_on_top_row ? 0 : margin(grid.height(), cells.height()))};
}

/// MCell joins the lines again.
void write_mcell_rule(std::ostream& out, const MCellRule& given) {
  constexpr std::size_t kLineLength = 64;
  out << "#GAME " << given.game << '\n';
  for (std::size_t at = 0; at < given.rule.size(); at += kLineLength) {
    out << "#RULE " << given.rule.substr(at, kLineLength) << '\n';
  }
}

}  // namespace

Reading read_mcell(LineReader lines) {
  Reading reading;
  reading.document.format = Format::mcell;
  reading.is_positioned = true;
  RunDecoder decoder(RunDecoder::Dialect::mcell, arena_for(lines.budget()));
  MCellRule given;
  std::string_view size;
  LineReader at_game = lines;
  LineReader at_size = lines;
  bool wraps = false;
  std::optional<std::string_view> golly_rule;
  while (const auto whole = lines.next()) {
    const std::string_view line = trim(*whole);
    const std::string key = lower_case(line.substr(0, line.find_first_of(" \t")));
    const std::string_view value = trim(line.substr(key.size()));
    if (key == "#l") {
      decoder.decode(value, lines);
    } else if (key == "#d") {
      read_comment(line.substr(key.size()), reading, lines);
    } else if (key == "#golly") {
      golly_rule = value;
      reading.rule_line = lines.line();
    } else if (key == "#rule") {
      if (!golly_rule && given.rule.empty()) reading.rule_line = lines.line();
      lines.budget().claim(static_cast<double>(4 * value.size()));
      given.rule += value;
    } else if (key == "#game") {
      given.game = value;
      at_game = lines;
    } else if (key == "#board") {
      size = value;
      at_size = lines;
    } else if (key == "#wrap") {
      wraps = value != "0";
    } else if (!line.empty() && line[0] != '#') {
      lines.fail("every line of an MCell file starts with '#'; the cells follow #L");
    }
  }
  if (!size.empty()) reading.grid = read_mcell_board(size, wraps, at_size);
  const Pattern body = std::move(decoder).finish(lines);
  try {
    reading.rule = golly_rule ? std::string(*golly_rule) : spelling_of(given, body.highest_state());
  } catch (const InputError& error) {
    at_game.fail(error.what());
  }
  if (const auto box = body.bounds()) {
    const bool is_on_top_row = !golly_rule && Scanner(given.game).take("1-D");
    const Point corner = reading.position.value_or(mcell_corner(reading.grid, *box, is_on_top_row));
    reading.document.pattern = body.shifted(corner.x, corner.y);
  }
  return reading;
}

bool mcell_placement_matters(const Document& document) {
  const CentredView view(document);
  const Topology& grid = document.topology;
  const std::optional<Box> box = view.pattern.bounds();
  if (!box || as_mcell_rule(view.bare_rule) || (grid != Topology() && !is_plain_rectangle(grid))) {
    return false;
  }
  const Point placed = mcell_corner(grid, *box, false);
  const Point meant{box->left, box->top};
  const Parity odd = parity_between(placed, meant);
  return (grid.edges() == Edges::dead && placed != meant) ||
         (RuleDefinition::of(document.rule).tiling == Tiling::triangles && odd.x != odd.y);
}

void write_mcell(std::ostream& out, const Document& document) {
  const CentredView view(document);
  const Topology& grid = document.topology;
  const bool has_board = is_plain_rectangle(grid);
  const std::string& name = view.bare_rule;
  const bool is_counts = name.find_first_not_of("BS/0123456789") == name.npos;

  out << "#MCell 4.20\n";
  if (!has_board && grid != Topology()) {
    out << "#GOLLY " << view.rule << '\n';
  } else if (const auto own = as_mcell_rule(name)) {
    write_mcell_rule(out, *own);
  } else if (is_counts && document.rule.states() == 2) {
    out << "#GAME Life\n#RULE " << survival_first(name) << '\n';
  } else if (is_counts) {
    out << "#GAME Generations\n#RULE " << name << '\n';
  } else if (has_board && name.find("..") != name.npos && name.find('|') == name.npos) {
    // Without a board, Golly would give this game a tiny one.
    out << "#GAME Larger than Life\n#RULE " << name << '\n';
  } else {
    out << "#GOLLY " << name << '\n';
  }
  if (has_board) {
    out << fmt::format("#BOARD {}x{}\n#WRAP {:d}\n", grid.width(), grid.height(),
                       grid.edges() == Edges::torus);
  }
  Marker marker{view.board_corner, view.pattern.generation()};
  if (const auto box = view.pattern.bounds()) marker.position = Point{box->left, box->top};
  write_comment(out, "#D ", document.name);
  write_comments(out, "#D ", document, marker);
  write_runs(out, view, RunAlphabet::mcell, "#L ");
}

}  // namespace gladder::life
