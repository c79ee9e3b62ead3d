#include "analysis/growth.h"

#include <algorithm>
#include <array>
#include <vector>

#include "rule/behaviour.h"

namespace gladder::life {
namespace {

constexpr int kHighestOrder = 2;

/// The population at `at`, and its first, second and third differences over `lag`.
std::array<BigInt, kHighestOrder + 2> differences(const std::vector<BigInt>& populations,
                                                  std::size_t at, std::size_t lag) {
  std::array<BigInt, kHighestOrder + 2> terms;
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = populations[at + i * lag];
  for (std::size_t order = 1; order < terms.size(); ++order) {
    for (std::size_t i = terms.size() - 1; i >= order; --i) terms[i] -= terms[i - 1];
  }
  return terms;
}

bool predicts_far_future(PatternRunner& runner, const Pattern& pattern,
                         const std::vector<BigInt>& populations, std::size_t period) {
  // Only HashLife goes really far, and it does not run the longer ranges.
  const bool hashes = runner.reach() == 1;
  const Box box = *pattern.bounds();
  const BigInt laps =
      BigInt::power_of_two(std::max(box.width(), box.height()).bit_width() + (hashes ? 24 : 4));
  const auto terms = differences(populations, 0, period);
  return runner.after(pattern, laps * period).population() ==
         terms[0] + laps * terms[1] + laps * (laps - 1) / 2 * terms[2];
}

}  // namespace

bool keeps_rising(PatternRunner& runner, const Pattern& pattern, std::int64_t window) {
  constexpr int kSamples = 8;
  Simulation simulation = runner.start(pattern);
  BigInt population = pattern.population();
  for (int sample = 0; sample < kSamples; ++sample) {
    const BigInt next = runner.run(simulation, window).population();
    if (next <= population) return false;
    population = next;
  }
  return true;
}

std::optional<Growth> find_growth(PatternRunner& runner, const Pattern& pattern,
                                  std::int64_t window) {
  std::vector<BigInt> populations = {pattern.population()};
  Simulation simulation = runner.start(pattern);
  while (std::ssize(populations) < window) {
    runner.advance(simulation, 1);
    populations.push_back(simulation.population());
  }

  // Four samples give one test of the law, and each phase of the period gets at least one.
  for (std::size_t period = 1; (kHighestOrder + 2) * period <= populations.size(); ++period) {
    runner.check_in();
    bool fits = true;
    int order = 0;
    for (std::size_t at = 0; fits && at + (kHighestOrder + 1) * period < populations.size(); ++at) {
      const auto terms = differences(populations, at, period);
      fits = terms[3] == 0 && terms[2] >= 0 && terms[1] > 0;
      order = std::max(order, terms[2] > 0 ? 2 : 1);
    }
    if (!fits) continue;
    if (!predicts_far_future(runner, pattern, populations, period)) break;
    return Growth{static_cast<std::int64_t>(period), order};
  }
  return std::nullopt;
}

bool always_spreads(const PatternRunner& runner) {
  const auto& table = runner.square_table();
  if (!table || !is_square_rule(RuleDefinition::of(runner.automaton())) || !runner.is_on_plane() ||
      runner.automaton().background() != Background::dead)
    return false;
  // The first cell of the top row is the only live neighbour of the cell diagonally beyond it, and
  // likewise at the other corners.
  return std::ranges::all_of(std::array{0, 2, 6, 8},
                             [&](int corner) { return (*table)[1U << corner]; });
}

}  // namespace gladder::life
