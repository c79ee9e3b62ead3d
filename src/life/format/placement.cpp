// From what a file says, and what the caller asks, to a rule, a grid and cells that suit both.

#include <fmt/format.h>
#include <algorithm>
#include <tuple>

#include "format/reading.h"
#include "gladder/error.h"
#include "pattern/builder.h"
#include "pattern/tree.h"
#include "pattern/within_grid.h"
#include "rule/pairing.h"
#include "rule/phase.h"
#include "rule/wolfram/wolfram.h"

namespace gladder::life {
namespace {

Box box_at(const Point& corner, const BigInt& width, const BigInt& height) {
  return {corner.x, corner.y, corner.x + width - 1, corner.y + height - 1};
}

bool has_area(const std::optional<Box>& box) {
  return box && box->width() > 0 && box->height() > 0;
}

void move_reading(Reading& reading, const BigInt& dx, const BigInt& dy) {
  reading.document.pattern = reading.document.pattern.shifted(dx, dy);
  if (auto& corner = reading.drawn_from) corner = Point{corner->x + dx, corner->y + dy};
  if (auto& frame = reading.frame) {
    frame = Box{frame->left + dx, frame->top + dy, frame->right + dx, frame->bottom + dy};
  }
}

/// As Golly places RLE: in the middle if the frame fits, and otherwise at the grid's top-left. A
/// rule that draws rows starts from the top one.
void centre_on_grid(Reading& reading, const Topology& grid) {
  const auto frame = reading.frame ? reading.frame : reading.document.pattern.bounds();
  if (!frame) return;
  const bool fits = has_area(frame) && (grid.width() == 0 || frame->width() <= grid.width()) &&
                    (grid.height() == 0 || frame->height() <= grid.height());
  Point corner = fits ? Point{-(frame->width() / 2), -(frame->height() / 2)} : grid.corner();
  if (RuleDefinition::of(reading.document.rule, grid).draws_rows) corner.y = grid.corner().y;
  move_reading(reading, corner.x - frame->left, corner.y - frame->top);
}

/// Undoes the centring with which a board was saved for Golly's sake.
Topology restore_board(Reading& reading, const Topology& saved) {
  if (!is_finite(saved)) {
    throw InputError("the comment 'gladder 1: board=' needs a :P or :T grid; delete that comment");
  }
  const Point& corner = *reading.board_corner;
  move_reading(reading, corner.x - saved.corner().x, corner.y - saved.corner().y);
  reading.frame = box_at(corner, saved.width(), saved.height());
  return Topology::board(*reading.frame, saved.edges());
}

Topology board_around(const Reading& reading, Edges edges) {
  std::optional<Box> box = reading.document.pattern.bounds();
  if (const auto& frame = reading.frame ? reading.frame : reading.drawing; has_area(frame)) {
    box = !box ? frame
               : Box{std::min(box->left, frame->left), std::min(box->top, frame->top),
                     std::max(box->right, frame->right), std::max(box->bottom, frame->bottom)};
  }
  return box && edges != Edges::plane ? Topology::board(*box, edges) : Topology();
}

/// Chooses the grid, moving the cells where the format says so.
Topology choose_grid(Reading& reading, const Topology& in_file, const Topology& asked,
                     const ReadOptions& options) {
  const Rule& rule = reading.document.rule;
  const bool has_asked = asked.edges() != Edges::plane;
  Topology grid;
  if (reading.board_corner && !has_asked) {
    grid = restore_board(reading, in_file);
  } else if (has_asked && !options.edges) {
    grid = asked;
    if (!reading.is_positioned) centre_on_grid(reading, grid);
  } else if (in_file.edges() != Edges::plane) {
    // A new rule replaces the suffix of the old one, but not a grid that was given apart from it.
    const bool stays = !options.edges && (!options.rule || reading.grid.edges() != Edges::plane);
    if (stays) grid = fitted_to_rule(in_file, rule);
    if (!reading.is_positioned) centre_on_grid(reading, stays ? grid : in_file);
  } else if (reading.is_board) {
    grid = board_around(reading, Edges::dead);
  }
  return options.edges ? board_around(reading, *options.edges) : grid;
}

/// The rule that counts from the corner of `grid` what `rule` counts from `start`; see phase.h.
Rule tiled_from(const Point& start, const Rule& rule, const Topology& grid) {
  if (!RuleDefinition::of(rule).tiles_from_frame) return rule;
  return shifted_rule(rule, grid, parity_between(grid.corner(), start), false);
}

/// The file's rule as it is kept, counting from the grid's corner and generation 0.
Rule rule_in_place(const Reading& reading) {
  const Topology& grid = reading.document.topology;
  const Rule rule =
      tiled_from(reading.drawn_from.value_or(grid.corner()), reading.document.rule, grid);
  return shifted_rule(rule, grid, {}, reading.generation.bit(0));
}

/// Every state from `states` up becomes 1.
Pattern with_spare_states_live(const Pattern& pattern, int states, const ReadBudget& budget) {
  const Tree& tree = Tree::of(pattern);
  LeafGrid grid(arena_for(budget));
  for_each_leaf_row(tree.root, [&](std::span<const PlacedLeaf> leaves) {
    for (const auto& [column, row, leaf] : leaves) {
      std::array<Plane, kMaxPlanes> planes{};
      for (int y = 0; y < kLeafSide; ++y) {
        for (std::uint32_t live = leaf->live_row(y); live != 0; live &= live - 1) {
          const int x = std::countr_zero(live);
          const unsigned state = leaf->state_at(x, y) < states ? leaf->state_at(x, y) : 1;
          for (int bit = 0; state >> bit != 0; ++bit) planes[bit][y] |= (state >> bit & 1) << x;
        }
      }
      grid.add(column, row, planes);
    }
  });
  return std::move(grid).finish(tree.origin);
}

void fit_states_to_rule(Reading& reading, const ReadBudget& budget) {
  Document& document = reading.document;
  const int states = document.rule.states();
  if (document.pattern.highest_state() < states) return;
  if (document.format == Format::mcell) {  // MCell uses spare states as colours of live cells.
    document.pattern = with_spare_states_live(document.pattern, states, budget);
    return;
  }
  fail_at(budget.name(), reading.highest_state_line,
          fmt::format("a cell is {}, but under rule {} a cell is {}; correct it, or give the right "
                      "rule",
                      document.pattern.highest_state(), document.rule.name(),
                      states == 2 ? "0 or 1" : fmt::format("from 0 to {}", states - 1)));
}

}  // namespace

Document make_document(Reading reading, const ReadOptions& options, ReadBudget& budget) {
  const std::string& name = budget.name();
  Document& document = reading.document;
  const RuleSources sources{std::move(reading.enclosed_rules), options.rule_folders,
                            budget.context()};
  if (const auto& frame = reading.frame ? reading.frame : reading.drawing) {
    reading.drawn_from = Point{frame->left, frame->top};
  }
  Topology asked;
  if (options.rule) std::tie(document.rule, asked) = find_rule_and_grid(*options.rule, sources);
  if (reading.layers.size() > 1) document.pattern = pattern_of_layers(reading, budget);
  try {
    const RuleAndGrid spelled = split_at_suffix(reading.rule);
    document.is_rule_assumed = !options.rule && spelled.rule.empty();
    if (!options.rule && !spelled.rule.empty()) document.rule = find_rule(spelled.rule, sources);
    const Topology in_file = reading.grid.edges() != Edges::plane ? reading.grid : spelled.grid();
    document.topology = choose_grid(reading, in_file, asked, options);
  } catch (const InputError& error) {
    fail_at(name, std::max<std::size_t>(reading.rule_line, 1), error.what(), error.remedy());
  }
  document.rule = as_wolfram_if_on_row(rule_in_place(reading), document.topology);
  fit_states_to_rule(reading, budget);

  // Golly drops what a file puts beyond its own grid. A grid that the user chose is a mistake.
  if (asked.edges() != Edges::plane) {
    try {
      require_within(document.pattern, document.topology);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.what()));
    }
  } else if (const BigInt outside = count_outside(document.pattern, document.topology);
             outside > 0) {
    document.pattern = cells_within(document.pattern, document.topology);
    document.warnings.push_back(fmt::format("the grid {} leaves out {} of the cells",
                                            document.topology.suffix(), outside.to_string()));
  }
  for (std::string& warning : document.warnings) warning = fmt::format("{}: {}", name, warning);
  document.pattern = document.pattern.with_generation(reading.generation);
  return std::move(document);
}

Document with_topology(Document document, const Topology& grid) {
  document.rule = tiled_from(document.topology.corner(), document.rule, grid);
  document.topology = grid;
  return document;
}

Document with_rule(Document document, std::string_view text) {
  const RuleAndGrid spelled = split_at_suffix(text);
  // A rule that came inside the pattern's file cannot be found again by its name.
  Rule rule = spelled.rule == document.rule.name() ? document.rule : Rule::parse(spelled.rule);
  if (!spelled.suffix.empty()) {
    const Topology grid = fitted_to_rule(spelled.grid(), rule);
    Reading reading;
    reading.document.pattern = document.pattern;
    reading.drawn_from = document.topology.corner();
    if (count_outside(document.pattern, grid) > 0) {
      centre_on_grid(reading, grid);
      require_within(reading.document.pattern, grid);
    }
    rule = tiled_from(*reading.drawn_from, rule, grid);
    document.pattern = reading.document.pattern;
    document.topology = grid;
  }
  return with_rule(std::move(document), rule);
}

Document with_rule(Document document, const Rule& rule) {
  document.topology = fitted_to_rule(document.topology, rule);
  document.rule = rule;
  document.is_rule_assumed = false;
  const Topology& grid = document.topology;
  if (!RuleDefinition::of(rule, grid).draws_rows || !is_finite(grid)) return document;
  // Such a rule would wipe a single row that lay anywhere but where it reads next.
  if (const auto cells = document.pattern.bounds(); cells && cells->height() == 1) {
    const BigInt row = grid.corner().y + document.pattern.generation() % grid.height();
    document.pattern = document.pattern.shifted(0, row - cells->top);
  }
  return document;
}

}  // namespace gladder::life
