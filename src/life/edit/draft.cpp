#include "gladder/life/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <vector>

#include "gladder/error.h"
#include "gladder/life/simulation.h"
#include "pattern/boxes.h"
#include "pattern/builder.h"
#include "pattern/operations.h"
#include "pattern/tree.h"
#include "pattern/within_grid.h"
#include "rule/behaviour.h"
#include "rule/phase.h"

namespace gladder::life {
namespace {

constexpr std::string_view kEditing = "the edit";

const Box& required_selection(const Draft& draft) {
  if (!draft.selection) throw InputError("nothing is selected; select some cells first");
  return *draft.selection;
}

Box shifted_box(const Box& box, const BigInt& dx, const BigInt& dy) {
  return {box.left + dx, box.top + dy, box.right + dx, box.bottom + dy};
}

Pattern without_box(const Pattern& pattern, const Box& box, NodeSource& source) {
  return combine(pattern, crop(pattern, box, &source), kDifference, &source);
}

/// Where both are live, the upper state wins. Only the upper cells are ever cut anew into squares.
Pattern laid_over(const Pattern& lower, const Pattern& upper, NodeSource& source) {
  const bool has_states = std::max(lower.highest_state(), upper.highest_state()) > 1;
  return combine(has_states ? combine(lower, upper, kDifference, &source) : lower, upper, kUnion,
                 &source);
}

Draft with_cells_and_selection(Draft draft, Pattern cells, const std::optional<Box>& selection) {
  if (const BigInt outside = count_outside(cells, draft.document.topology); outside > 0) {
    throw InputError(
        fmt::format("{} of the cells would lie off the grid; move them in, or give a larger grid",
                    outside.to_string()));
  }
  draft.document.pattern = std::move(cells);
  return draft.with_selection(selection);
}

/// Gives each live cell a state from 1 to `states` - 1.
Pattern in_random_states(const Pattern& pattern, int states, std::uint64_t seed,
                         const Context& context) {
  std::mt19937_64 random(seed);
  LeafGrid grid{NodeArena(context.memory, kEditing)};
  for_each_leaf_row(Tree::of(pattern).root, [&](std::span<const PlacedLeaf> leaves) {
    if (!context.keep_going(0)) throw Interrupted();
    for (const auto& [column, row, leaf] : leaves) {
      std::array<Plane, kMaxPlanes> planes{};
      for (int y = 0; y < kLeafSide; ++y) {
        for (std::uint32_t live = leaf->live_row(y); live != 0; live &= live - 1) {
          const auto state = static_cast<unsigned>(1 + (random() % (states - 1)));
          for (int bit = 0; state >> bit != 0; ++bit)
            planes[bit][y] |= ((state >> bit) & 1) << std::countr_zero(live);
        }
      }
      grid.add(column, row, planes);
    }
  });
  return std::move(grid).finish(Tree::of(pattern).origin);
}

/// Cells, and a box that holds them.
struct BoxedCells {
  Pattern cells;
  Box box;
};

Isometry isometry_of(Draft::Turn turn) {
  using enum Draft::Turn;
  return {.swaps_axes = turn == clockwise || turn == anticlockwise,
          .negates_x = turn == clockwise || turn == left_right,
          .negates_y = turn == anticlockwise || turn == top_bottom};
}

/// Which parts of `shift` are off by one, if triangles or blocks are to fall on their like when the
/// isometry is followed by it.
Parity misfit_in_tiling(const Automaton& automaton, const Isometry& isometry, const Point& shift) {
  const Tiling tiling = RuleDefinition::of(automaton).tiling;
  if (tiling == Tiling::cells) return {};
  Parity from = place_in_tiling(automaton, {});
  const Parity to = place_in_tiling(automaton, shift);
  if (isometry.swaps_axes) std::swap(from.x, from.y);
  if (tiling == Tiling::blocks)
    return {(from.x != to.x) != isometry.negates_x, (from.y != to.y) != isometry.negates_y};
  if (isometry.swaps_axes) throw InputError("triangles have no quarter turn; flip them instead");
  return {((from.x != from.y) != (to.x != to.y)) != isometry.negates_y, false};
}

BoxedCells turned_on_squares(const BoxedCells& part, const Isometry& isometry, NodeSource& source) {
  const auto& [left, top, right, bottom] = part.box;
  Box box = isometry.swaps_axes ? Box{top, left, bottom, right} : part.box;
  if (isometry.negates_x) box = {-box.right, box.top, -box.left, box.bottom};
  if (isometry.negates_y) box = {box.left, -box.bottom, box.right, -box.top};
  return {apply_isometry(part.cells, isometry, &source), box};
}

/// On the screen a cell lies at x - y/2. These maps shear the squares, so they go cell by cell.
BoxedCells turned_on_hexagons(const Pattern& part, Draft::Turn turn, const Context& context) {
  constexpr std::int64_t kMostCells = 1 << 20;
  if (part.population() > kMostCells)
    throw LimitError("on hexagons, up to 2^20 live cells can be turned at once; select fewer");
  Reservation memory(context.memory);
  memory.resize(part.population().to_double() * sizeof(Cell), kEditing);
  std::vector<Cell> cells;
  cells.reserve(*part.population().to_int64());
  for (const auto& [x, y, state] : part.cells()) {
    using enum Draft::Turn;
    cells.push_back(turn == clockwise       ? Cell{x - y, x, state}
                    : turn == anticlockwise ? Cell{y, y - x, state}
                    : turn == left_right    ? Cell{y - x, y, state}
                                            : Cell{x - y, -y, state});
  }
  const Pattern turned = Pattern().with_cells(cells, context);
  return {turned, turned.bounds().value()};
}

/// Rounds toward zero, so that a turn and its opposite bring a selection back to its place.
BigInt half_of(const BigInt& length) { return length < 0 ? -(-length / 2) : length / 2; }

}  // namespace

Draft Draft::with_selection(const std::optional<Box>& box) const {
  if (!box) return {document};
  Box kept = *box;
  const Topology& grid = document.topology;
  if (grid.width() != 0) {
    kept.left = std::max(kept.left, grid.corner().x);
    kept.right = std::min(kept.right, grid.corner().x + grid.width() - 1);
  }
  if (grid.height() != 0) {
    kept.top = std::max(kept.top, grid.corner().y);
    kept.bottom = std::min(kept.bottom, grid.corner().y + grid.height() - 1);
  }
  if (kept.width() < 1 || kept.height() < 1) return {document};
  return {document, kept};
}

Draft Draft::clip(const Context& context) const {
  NodeSource source(context, kEditing);
  const Document cells{
      .pattern = selection ? crop(document.pattern, *selection, &source) : document.pattern,
      .rule = document.rule,
      .topology = document.topology};
  return {with_topology(cells, {}), selection ? selection : document.pattern.bounds()};
}

void Draft::write_clip(std::ostream& out, const Context& context) const {
  constexpr std::int64_t kMostCellsInRle = 1'000'000;
  Document part = clip(context).document;
  const Automaton automaton(document.rule, document.topology);
  const Box box = part.pattern.bounds().value_or(Box{});
  if (automaton.period_in_space() == 1) part.pattern = part.pattern.shifted(-box.left, -box.top);
  if (automaton.period_in_time() == 1) part.pattern = part.pattern.with_generation(0);
  const bool suits_rle = part.pattern.population() <= kMostCellsInRle &&
                         std::max(box.width(), box.height()) <= INT32_MAX;
  write_document_within(out, part, suits_rle ? Format::rle : Format::macrocell, context);
}

Draft Draft::pasted(const Draft& clip, const BigInt& dx, const BigInt& dy, PasteMode mode,
                    const Context& context) const {
  const Draft part = clip.clip(context);
  if (!part.selection) return *this;
  NodeSource source(context, kEditing);
  Pattern cells = part.document.pattern.shifted(dx, dy);
  const std::string& clip_rule = part.document.rule.name();
  if (document.rule.states() == 2 &&
      (clip_rule.ends_with("History") || clip_rule.ends_with("Super")))
    cells = odd_cells(cells, &source);
  if (cells.highest_state() >= document.rule.states()) {
    throw InputError(fmt::format(
        "these cells go up to state {}, which the rule {} lacks; change the rule to {} first",
        cells.highest_state(), document.rule.name(), clip_rule));
  }
  const Box box = shifted_box(*part.selection, dx, dy);
  const Pattern& old = document.pattern;
  return with_cells_and_selection(
      *this,
      mode == PasteMode::toggle ? combine(old, cells, kSymmetricDifference, &source)
      : mode == PasteMode::add  ? laid_over(old, cells, source)
                                : combine(without_box(old, box, source), cells, kUnion, &source),
      box);
}

Draft Draft::cleared(Part part, const Context& context) const {
  const Box& box = required_selection(*this);
  NodeSource source(context, kEditing);
  Draft result = *this;
  result.document.pattern = part == Part::inside ? without_box(document.pattern, box, source)
                                                 : crop(document.pattern, box, &source);
  return result;
}

Draft Draft::filled(double density, std::uint64_t seed, const Context& context) const {
  const Box& box = required_selection(*this);
  if (std::max(box.width(), box.height()) > INT32_MAX)
    throw LimitError("a side of a random fill has up to 2^31 cells; select less");
  Pattern soup = random_soup_of_density(*box.width().to_int64(), *box.height().to_int64(), density,
                                        seed, context);
  const RuleDefinition& rule = RuleDefinition::of(document.rule);
  if (document.rule.states() > 2 && !has_decay(rule) && !has_suffix(rule))
    soup = in_random_states(soup, document.rule.states(), seed, context);
  const Draft clip{{.pattern = soup}, shifted_box(box, -box.left, -box.top)};
  return pasted(clip, box.left, box.top, PasteMode::replace, context);
}

Draft Draft::reoriented(Turn turn, const Context& context) const {
  const Box& box = required_selection(*this);
  NodeSource source(context, kEditing);
  BoxedCells part{crop(document.pattern, box, &source), box};
  const Pattern rest = combine(document.pattern, part.cells, kDifference, &source);
  const bool is_hexagonal =
      !part.cells.empty() && is_on_hexagons(RuleDefinition::of(document.rule));
  if (is_hexagonal) part.box = part.cells.bounds().value();
  const BoxedCells turned = is_hexagonal ? turned_on_hexagons(part.cells, turn, context)
                                         : turned_on_squares(part, isometry_of(turn), source);
  BigInt dx = part.box.left + half_of(part.box.width() - turned.box.width()) - turned.box.left;
  BigInt dy = part.box.top + half_of(part.box.height() - turned.box.height()) - turned.box.top;
  const Parity misfit =
      misfit_in_tiling(Automaton(document.rule, document.topology), isometry_of(turn), {dx, dy});
  // To and fro by turns, so that two flips cancel.
  if (misfit.x) dx += box.left % 2 == 0 ? 1 : -1;
  if (misfit.y) dy += box.top % 2 == 0 ? 1 : -1;
  return with_cells_and_selection(*this, laid_over(rest, turned.cells.shifted(dx, dy), source),
                                  shifted_box(turned.box, dx, dy));
}

Draft Draft::advanced(const BigInt& generations, Part part, const Context& context) const {
  Box box = required_selection(*this);
  NodeSource source(context, kEditing);
  const Automaton automaton(document.rule, document.topology);
  if (generations % automaton.period_in_time() != 0) {
    throw InputError(fmt::format(
        "this rule changes from step to step, so a part can advance only {} generations at a time",
        automaton.period_in_time()));
  }
  Pattern moving = crop(document.pattern, box, &source);
  Pattern resting = combine(document.pattern, moving, kDifference, &source);
  if (part == Part::outside) std::swap(moving, resting);
  {
    Simulation simulation(automaton, moving, context);
    simulation.advance(generations);
    moving = simulation.pattern();
  }
  // Under such a rule the other part, which was left empty for the run, has filled up.
  if (automaton.fills_empty_space())
    moving = part == Part::inside ? crop(moving, box, &source) : without_box(moving, box, source);
  if (const auto reached = moving.bounds(); reached && part == Part::inside)
    box = box_around(box, *reached);
  return with_cells_and_selection(*this, laid_over(resting, moving, source), box);
}

}  // namespace gladder::life
