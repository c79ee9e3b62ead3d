#include "analysis/description.h"

#include <algorithm>
#include <vector>

#include "analysis/envelope.h"
#include "analysis/rule_range.h"
#include "gladder/error.h"
#include "objects/naming.h"
#include "pattern/changed_cells.h"
#include "pattern/operations.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

/// Beyond this an apgcode is no longer a name.
constexpr std::int64_t kLargestNamedSide = 2000;
/// The leaves, over all phases, that may be looked at for each second of the budget. It takes about
/// a third of that second.
constexpr double kLeavesForSecond = 40'000;

/// Whether `phase` is the first phase, turned or mirrored in a way that the rule allows.
bool has_same_shape(PatternRunner& runner, const Pattern& first, const Pattern& phase) {
  if (phase.population() != first.population()) return false;
  const Box box = first.bounds().value_or(Box{});
  return std::ranges::any_of(runner.symmetries(), [&](Isometry turn) {
    runner.check_in();
    const Pattern image = apply_isometry(phase, turn);
    const Box place = image.bounds().value_or(Box{});
    return image.shifted(box.left - place.left, box.top - place.top) == first;
  });
}

/// What one run through the period shows.
void describe_phases(PatternRunner& runner, const Pattern& pattern, Recurrence motion,
                     std::optional<RuleRange> rules, Analysis& result) {
  const Box box = pattern.bounds().value_or(Box{});
  const Automaton& automaton = runner.automaton();
  // An apgcode has no position, so it cannot say where the cells lie on triangles or blocks.
  const bool has_name = automaton.period_in_space() == 1 && !pattern.empty() &&
                        std::max(box.width(), box.height()) <= kLargestNamedSide;
  ApgcodeFinder finder(runner);
  double changes = 0;
  std::vector<BigInt> populations;
  std::int64_t mod = motion.period;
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
    if (time > 0 && time < mod && motion.period % time == 0 &&
        time % automaton.period_in_time() == 0 && has_same_shape(runner, pattern, phase)) {
      mod = time;
    }
    if (rules) rules->add_phase(phase);
    populations.push_back(phase.population());
    const Pattern next = runner.run(simulation, 1);
    changes += changed_cells(phase, next).population().to_double();
    phase = next;
  }

  // The whole of a bare background changes, which no count of differences shows.
  const bool stays_dead = automaton.background() == Background::dead;
  if (changes > 0 || stays_dead || motion.period == 1)
    result.heat = changes / static_cast<double>(motion.period);
  // Under a rule that alternates, the search cannot find a period of 1.
  if (changes == 0 && stays_dead) {
    result.kind = Kind::still_life;
    result.period = mod = 1;
  }
  if (has_name) result.apgcode = finder.apgcode(*result.period, motion.moves());
  result.min_population = std::ranges::min(populations);
  result.max_population = std::ranges::max(populations);
  result.mod = mod;
  if (rules) {
    result.min_rule = rules->min_rule();
    result.max_rule = rules->max_rule();
  }
}

void describe_rotor(PatternRunner& runner, const Pattern& pattern, std::int64_t period,
                    Analysis& result) {
  std::map<std::int64_t, Pattern> periods = cells_by_period(runner, pattern, period);
  BigInt all;
  for (const auto& [own, cells] : periods) all += cells.population();
  const BigInt stator = periods[1].population();
  result.rotor = (all - stator).to_int64();
  result.stator = stator.to_int64();
  result.volatility = (all - stator).to_double() / all.to_double();
  result.strict_volatility = periods[period].population().to_double() / all.to_double();
}

}  // namespace

void describe_object(PatternRunner& runner, const Pattern& pattern, Recurrence motion,
                     double seconds, Analysis& result) try {
  const NodePtr& root = Tree::of(pattern).root;
  const LeafCounts leaves = count_leaves(root);
  const auto can_afford = [&](double count, std::int64_t times) {
    constexpr double kAlwaysAffordable = kLeavesForSecond;
    return count * static_cast<double>(times) <= kAlwaysAffordable + (kLeavesForSecond * seconds);
  };
  constexpr int kImagesForSymmetry = 6;
  if (!pattern.empty() && can_afford(leaves.distinct, kImagesForSymmetry))
    result.symmetry = symmetry_of(runner, pattern);
  if (motion.period > kLongestDescribedPeriod || !can_afford(leaves.distinct, motion.period))
    return;

  // The range of rules alone looks at a repeated leaf each time.
  const bool has_range =
      root && root->level() < kMaxNarrowLevel - 1 && can_afford(leaves.all, motion.period);
  describe_phases(runner, pattern, motion, has_range ? RuleRange::of(runner) : std::nullopt,
                  result);
  // Where empty space alternates, the rotor is infinite.
  if (result.kind == Kind::oscillator && !pattern.empty() &&
      (runner.automaton().background() != Background::alternating ||
       runner.automaton().fills_empty_space())) {
    describe_rotor(runner, pattern, motion.period, result);
  }
} catch (const PatternRunner::OutOfTime&) {
  return;
} catch (const LimitError&) {
  return;
}

}  // namespace gladder::life
