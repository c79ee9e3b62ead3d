#include "gladder/life/analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/fate.h"
#include "gladder/error.h"
#include "objects/naming.h"
#include "objects/track.h"

namespace gladder::life {
namespace {

/// Beyond these an apgcode is no longer a name, and heat is too slow to add up.
constexpr std::int64_t kLargestNamedSide = 2000;
constexpr std::int64_t kLongestDescribedPeriod = 20'000;

std::string speed_of(Recurrence motion) {
  const auto [period, dx, dy] = velocity_of(motion);
  const std::int64_t far = std::max(std::abs(dx), std::abs(dy));
  const std::int64_t near = std::min(std::abs(dx), std::abs(dy));
  const std::string time = period == 1 ? "" : fmt::format("/{}", period);
  if (near != 0 && near != far) return fmt::format("({},{})c{} oblique", far, near, time);
  return fmt::format("{}c{} {}", far == 1 ? "" : std::to_string(far), time,
                     near == 0 ? "orthogonal" : "diagonal");
}

/// `^` finds births and deaths. Changes from one live state to another are counted one by one.
double cells_changed(PatternRunner& runner, const Pattern& before, const Pattern& after) {
  double changed = (before ^ after).population().to_double();
  if (std::max(before.highest_state(), after.highest_state()) == 1) return changed;
  for (const Cell& cell : (before & after).cells()) {
    runner.check_in();
    changed += cell.state != after.at(cell.x, cell.y) ? 1 : 0;
  }
  return changed;
}

/// Fills in what is certain first, since the time may run out during the rest.
void describe_object(PatternRunner& runner, const Pattern& pattern, Recurrence motion,
                     Analysis& result) {
  result.kind = motion.moves()       ? Kind::spaceship
                : motion.period == 1 ? Kind::still_life
                                     : Kind::oscillator;
  result.period = motion.period;
  result.dx = motion.dx;
  result.dy = motion.dy;
  if (motion.moves()) result.speed = speed_of(motion);
  if (!pattern.empty()) result.symmetry = symmetry_of(runner, pattern);
  if (motion.period > kLongestDescribedPeriod) return;

  const Box box = pattern.bounds().value_or(Box{});
  const Automaton& automaton = runner.automaton();
  // An apgcode has no position, so it cannot say where the cells lie on triangles or blocks.
  const bool has_name = automaton.states() == 2 && automaton.period_in_space() == 1 &&
                        !pattern.empty() &&
                        std::max(box.width(), box.height()) <= kLargestNamedSide;
  ApgcodeFinder finder(runner);
  double changes = 0;
  Simulation simulation = runner.start(pattern);
  Pattern phase = pattern;
  for (std::int64_t time = 0; time < motion.period; ++time) {
    // An apgcode is read as generation 0, which matters under a rule that alternates.
    if (has_name && phase.generation() % automaton.period_in_time() == 0) {
      // Naming holds a list of the cells, and a rotated or mirrored copy of it.
      Reservation memory(runner.memory());
      memory.resize(phase.population().to_double() * 2 * sizeof(LiveCell), "naming the object");
      finder.add_phase(cells_of(phase.shifted(-box.left, -box.top)));
    }
    const Pattern next = runner.run(simulation, 1);
    changes += cells_changed(runner, phase, next);
    phase = next;
  }
  result.heat = changes / static_cast<double>(motion.period);
  // Under a rule that alternates, the search cannot find a period of 1.
  if (changes == 0 && automaton.background() == Background::dead) {
    result.kind = Kind::still_life;
    result.period = 1;
  }
  if (has_name) result.apgcode = finder.apgcode(*result.period, motion.moves());
}

void describe_fate(PatternRunner& runner, const Pattern& start, const Settled& settled,
                   Analysis& result) {
  const std::int64_t lifespan = time_to_settle(runner, start, settled);
  const auto& [rest, motion] = settled.parts.front();
  // Where space comes alive, no cell left means only that none differs from that background.
  const bool stays_dead = runner.automaton().background() == Background::dead;
  const bool dies = rest.empty() && settled.escaping == 0 && stays_dead;
  if (lifespan == 0 && settled.escaping == 0 && !dies) {
    describe_object(runner, start, motion, result);
    // The whole of a bare background changes, which no count of differences shows.
    if (start.empty() && motion.period > 1 && result.heat == 0) result.heat.reset();
    return;
  }
  result.final_population = runner.after(start, lifespan).population();
  result.kind = dies ? Kind::dies : Kind::stabilises;
  result.lifespan = lifespan;
  if (dies) return;
  result.escaping = settled.escaping + (motion.moves() ? 1 : 0);
  if ((!rest.empty() || !stays_dead) && !motion.moves()) result.period = motion.period;
}

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array<std::string_view, 7> kNames = {
      "still life", "oscillator", "spaceship", "dies", "stabilises", "grows", "unknown"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Record Analysis::fields() const {
  return Record{{"kind", name_of(kind)},
                {"period", period},
                {"dx", dx},
                {"dy", dy},
                {"speed", speed},
                {"heat", heat},
                {"symmetry", symmetry},
                {"apgcode", apgcode},
                {"lifespan", lifespan},
                {"final_population", final_population},
                {"escaping", escaping},
                {"growth_order", growth_order},
                {"examined", kind == Kind::unknown ? Value(examined) : Value()}}
      .without_nulls();
}

Analysis analyse_within(const Automaton& automaton, const Pattern& pattern,
                        const AnalysisBudget& budget, const Context& context, Engine engine) {
  constexpr std::int64_t kMostGenerations = std::int64_t{1} << 40;
  if (budget.generations < 1 || budget.generations > kMostGenerations || !(budget.seconds > 0)) {
    throw InputError(
        "an analysis needs a budget of 1 to 2^40 generations, and of more than 0 seconds");
  }
  PatternRunner runner(automaton, context, engine, budget.seconds);
  Analysis result;
  try {
    const Fate fate =
        find_fate(runner, pattern, {.generations = budget.generations}, result.examined);
    if (const auto* const settled = std::get_if<Settled>(&fate))
      describe_fate(runner, pattern, *settled, result);
    if (const auto* const growth = std::get_if<Growth>(&fate)) {
      result.kind = Kind::grows;
      result.period = growth->period;
      result.growth_order = growth->order;
    }
  } catch (const PatternRunner::OutOfTime&) {
    return result;
  }
  return result;
}

Analysis analyse(const Pattern& pattern, const Rule& rule, const Topology& topology,
                 const AnalysisBudget& budget, const SimulationOptions& options,
                 const Progress& progress) {
  return analyse_within(Automaton(rule, topology), pattern, budget,
                        {options.memory, options.threads, progress}, options.engine);
}

}  // namespace gladder::life
