#include "objects/recurrence.h"

#include <cmath>
#include <unordered_map>

#include "rule/phase.h"

namespace gladder::life {
namespace {

/// The corner of the cells, along the axes on which the grid lets a pattern move away.
Point anchor_of(const Pattern& pattern, const Topology& topology) {
  const Box box = pattern.bounds().value_or(Box{});
  return {topology.width() == 0 ? box.left : 0, topology.height() == 0 ? box.top : 0};
}

/// Looks for the period of a pattern, by baby steps and giant steps: with the first √most
/// generations remembered, a look at every √most-th is enough to meet one of them again.
class PeriodSearch {
 public:
  explicit PeriodSearch(std::int64_t most)
      : stride_(static_cast<std::int64_t>(std::ceil(std::sqrt(most)))), end_(most + stride_) {}

  /// Takes the hash of the shape now. Returns the generations to the next look, or 0 at the end.
  std::int64_t look(std::uint64_t shape) {
    const auto [earlier, is_new] = seen_.try_emplace(shape, time_);
    // A pattern that recurs meets a baby step first. So two giant steps that meet end the search
    // too.
    if (!is_new && earlier->second < stride_) period_ = time_ - earlier->second;
    if (!is_new || time_ >= end_) return 0;
    const std::int64_t step = time_ < stride_ ? 1 : stride_;
    time_ += step;
    return step;
  }

  /// That of a cycle which the pattern has entered, perhaps only after its start.
  [[nodiscard]] std::optional<std::int64_t> period() const { return period_; }

 private:
  std::int64_t stride_;
  std::int64_t end_;
  std::int64_t time_ = 0;
  std::unordered_map<std::uint64_t, std::int64_t> seen_;
  std::optional<std::int64_t> period_;
};

/// Nullopt if that is work for an engine.
std::optional<PeriodSearch> search_small(PatternRunner& runner, const Pattern& pattern,
                                         std::int64_t most) {
  runner.check_in();
  std::optional<SmallPattern> small = runner.start_small(pattern);
  if (!small) return std::nullopt;
  const int phases = runner.automaton().period_in_time();
  PeriodSearch search(most);
  std::int64_t allowance = SmallPattern::kAllowance;
  std::int64_t time = 0;
  while (const std::int64_t step = search.look(small->hash_of_shape() + (time % phases))) {
    if (!small->advance(step, allowance)) return std::nullopt;
    time += step;
  }
  return search;
}

std::optional<std::int64_t> search_in_engine(PatternRunner& runner, const Pattern& pattern,
                                             std::int64_t most) {
  Simulation simulation = runner.start(pattern);
  return find_period(most, [&](std::int64_t step) {
    const Pattern phase = runner.run(simulation, step);
    const Point corner = anchor_of(phase, runner.automaton().topology());
    return phase.shifted(-corner.x, -corner.y).hash() +
           phase_of(runner.automaton(), corner, phase.generation());
  });
}

}  // namespace

std::optional<std::int64_t> find_period(
    std::int64_t most, const std::function<std::uint64_t(std::int64_t steps)>& hash_after) {
  PeriodSearch search(most);
  for (std::int64_t steps = search.look(hash_after(0)); steps != 0;)
    steps = search.look(hash_after(steps));
  return search.period();
}

std::optional<Recurrence> recurrence_between(const Automaton& automaton, const Pattern& pattern,
                                             const Pattern& later) {
  if (later.population() != pattern.population()) return std::nullopt;
  const Point from = anchor_of(pattern, automaton.topology());
  const Point to = anchor_of(later, automaton.topology());
  const BigInt dx = to.x - from.x;
  const BigInt dy = to.y - from.y;
  if (later != pattern.shifted(dx, dy) || phase_of(automaton, to, later.generation()) !=
                                              phase_of(automaton, from, pattern.generation())) {
    return std::nullopt;
  }
  const BigInt period = later.generation() - pattern.generation();
  return Recurrence{*period.to_int64(), *dx.to_int64(), *dy.to_int64()};
}

std::optional<Recurrence> find_recurrence(PatternRunner& runner, const Pattern& pattern,
                                          std::int64_t most) {
  const std::optional<PeriodSearch> search = search_small(runner, pattern, most);
  const auto period = search ? search->period() : search_in_engine(runner, pattern, most);
  if (!period) return std::nullopt;
  return recurrence_between(runner.automaton(), pattern, runner.after(pattern, *period));
}

std::optional<Cycle> find_cycle(PatternRunner& runner, const Cells& cells, std::int64_t most,
                                bool is_odd) {
  // Splitting the cycle into objects holds a few more copies of it.
  constexpr std::size_t kBytesToSplitCell = 5 * sizeof(LiveCell);
  const int steps_in_turn = runner.automaton().period_in_time();
  Cycle cycle{{cells}, {}, is_odd};
  Reservation memory(runner.memory());
  double bytes = 0;
  for (std::int64_t time = 1;; ++time) {
    runner.check_in();
    Cells phase = next_generation(runner, cycle.phases.back(), cycle.is_odd_at(time - 1));
    if (const auto offset = offset_between(cells, phase); offset && time % steps_in_turn == 0) {
      cycle.motion = {time, offset->x, offset->y};
      return cycle;
    }
    if (time == most || phase.empty()) break;
    bytes += static_cast<double>(phase.size() * kBytesToSplitCell);
    memory.resize(bytes, "following an object through its period");
    cycle.phases.push_back(std::move(phase));
  }
  return std::nullopt;
}

Pattern part_at(PatternRunner& runner, const RecurringPart& part, const BigInt& generation) {
  const auto [period, dx, dy] = part.recurrence;
  const BigInt time = generation - part.cells.generation();
  return runner.after(part.cells, time % period).shifted(time / period * dx, time / period * dy);
}

}  // namespace gladder::life
