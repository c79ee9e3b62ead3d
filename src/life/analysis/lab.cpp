#include "analysis/lab.h"

#include <cmath>
#include <unordered_map>

#include "gladder/error.h"
#include "rule/transition.h"

namespace gladder::life {

Lab::Lab(Rule rule, Topology topology, SimulationOptions options, double seconds, Progress progress)
    : rule_(std::move(rule)),
      topology_(std::move(topology)),
      options_(options),
      seconds_(seconds),
      progress_(std::move(progress)) {
  if (const auto* const square = std::get_if<SquareTransition>(&transition_of(rule_))) {
    alternates_ = square->lives[0] && !square->lives[511] && !topology_.is_literal();
  }
}

int Lab::range() const { return range_of(transition_of(rule_)); }

Simulation Lab::start(const Pattern& pattern) const {
  return Simulation(pattern, rule_, topology_, options_);
}

bool Lab::keep_going() {
  constexpr double kSecondsBetweenReports = 0.03;
  const double spent = watch_.seconds();
  if (spent > seconds_) throw OutOfTime();
  if (!progress_ || spent < next_report_) return true;
  next_report_ = spent + kSecondsBetweenReports;
  return progress_(spent / seconds_);
}

void Lab::advance(Simulation& simulation, const BigInt& generations) {
  if (!keep_going()) throw Interrupted();
  simulation.advance(generations, [this](double) { return keep_going(); });
}

Pattern Lab::run(Simulation& simulation, const BigInt& generations) {
  advance(simulation, generations);
  return simulation.pattern();
}

Pattern Lab::after(const Pattern& pattern, const BigInt& generations) {
  Simulation simulation = start(pattern);
  return run(simulation, generations);
}

Point Lab::anchor(const Pattern& pattern) const {
  const Box box = pattern.bounds().value_or(Box{});
  return {topology_.width() == 0 ? box.left : 0, topology_.height() == 0 ? box.top : 0};
}

// Baby steps and giant steps: with the first √most generations remembered, a look at every √most-th
// is enough to meet one of them again.
std::optional<Recurrence> Lab::recurrence(const Pattern& pattern, std::int64_t most) {
  const auto stride = static_cast<std::int64_t>(std::ceil(std::sqrt(most)));
  const auto shape_of = [&](const Pattern& phase) {
    const Point corner = anchor(phase);
    return phase.shifted(-corner.x, -corner.y).hash() +
           (alternates_ && phase.generation().bit(0) ? 1 : 0);
  };
  std::unordered_map<std::size_t, std::int64_t> seen = {{shape_of(pattern), 0}};
  Simulation simulation = start(pattern);
  for (std::int64_t time = 0; time < most + stride;) {
    const std::int64_t step = time < stride ? 1 : stride;
    time += step;
    const std::size_t shape = shape_of(run(simulation, step));
    const auto match = seen.find(shape);
    if (match == seen.end()) {
      if (time < stride) seen[shape] = time;
      continue;
    }
    // The cycle that was found may begin only after the start.
    const std::int64_t period = time - match->second;
    const Pattern later = after(pattern, period);
    const BigInt dx = anchor(later).x - anchor(pattern).x;
    const BigInt dy = anchor(later).y - anchor(pattern).y;
    if (later != pattern.shifted(dx, dy)) return std::nullopt;
    return Recurrence{period, *dx.to_int64(), *dy.to_int64()};
  }
  return std::nullopt;
}

}  // namespace gladder::life
