#include "gladder/life/space_time.h"

#include <fmt/format.h>

#include <utility>

#include "gladder/error.h"
#include "gladder/life/simulation.h"
#include "pattern/builder.h"
#include "pattern/within_grid.h"
#include "rule/behaviour.h"
#include "rule/pairing.h"
#include "rule/row_rule.h"
#include "text_input.h"

namespace gladder::life {
namespace {

/// The cells that the diagram's top row shows.
Box first_row_of(const Document& start, std::int64_t generations) {
  const Topology& grid = start.topology;
  if (grid.height() != 1 && !is_one_dimensional(start.rule)) {
    throw InputError(fmt::format(
        "a space-time diagram needs a one-dimensional rule such as W30, or a grid of one row such "
        "as :T101,1, not {}",
        excerpt(start.rule.name() + grid.suffix())));
  }
  const Point spot{0, grid.corner().y};
  Box row = start.pattern.bounds().value_or(Box{spot.x, spot.y, spot.x, spot.y});
  if (row.height() != 1) {
    throw InputError(fmt::format("a space-time diagram starts from one row of cells, not {}",
                                 row.height().to_string()));
  }
  if (grid.width() != 0)
    return {grid.corner().x, row.top, grid.corner().x + grid.width() - 1, row.top};
  const BigInt spread = BigInt(generations) * reach_of(RuleDefinition::of(start.rule));
  return {row.left - spread, row.top, row.right + spread, row.top};
}

}  // namespace

bool is_shown_in_space_time(const Document& document) {
  const Topology& grid = document.topology;
  return is_one_dimensional(document.rule) &&
         (grid.height() == 1 || (!is_finite(grid) && RuleDefinition::of(document.rule).draws_rows));
}

Document space_time(const Document& start, std::int64_t generations, const Context& context) {
  constexpr std::int64_t kMostCells = std::int64_t{1} << 30;
  if (generations < 0) throw InputError("the generations cannot be negative");
  const Topology& grid = start.topology;
  require_within(start.pattern, grid);
  const Box row = first_row_of(start, generations);
  if (row.width() * (BigInt(generations) + 1) > kMostCells) {
    throw LimitError("a space-time diagram has at most 2^30 cells; draw fewer generations");
  }

  // A ring stands for a line without ends, as nothing can get round it in time.
  const Topology line =
      grid.height() == 1 && (grid.width() != 0 || !is_one_dimensional(start.rule))
          ? grid
          : Topology::board(
                row, grid.width() != 0 && grid.edges() == Edges::dead ? Edges::dead : Edges::torus);
  Simulation simulation(Automaton(start.rule, line), start.pattern, context);
  Reservation room_for_row(context.memory);
  room_for_row.resize(row.width().to_double(), "the diagram");
  Canvas canvas(NodeArena(context.memory, "the diagram"));
  for (std::int64_t time = 0; time <= generations; ++time) {
    const double done = static_cast<double>(time) / static_cast<double>(generations + 1);
    const auto keep_going = [&](double /*of_step*/) { return context.keep_going(done); };
    if (!keep_going(0)) throw Interrupted();
    if (time > 0) simulation.advance(1, keep_going);
    canvas.paint_states(0, time, simulation.pattern().window(row));
  }

  Document diagram = start;
  diagram.pattern = std::move(canvas).finish({row.left, row.top});
  diagram.topology =
      Topology::board({row.left, row.top, row.right, row.top + generations}, Edges::dead);
  return diagram;
}

}  // namespace gladder::life
