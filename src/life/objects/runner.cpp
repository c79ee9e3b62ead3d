#include "objects/runner.h"

#include <fmt/format.h>

#include <utility>

#include "gladder/error.h"
#include "rule/behaviour.h"

namespace gladder::life {
namespace {

/// Trying them on a table takes as long as the rest of a small job, and jobs come in series.
std::vector<Isometry> remembered_symmetries(const Automaton& automaton) {
  const RuleDefinition& rule = RuleDefinition::of(automaton);
  if (!is_square_rule(rule)) return automaton.symmetries();
  thread_local std::optional<std::pair<Automaton, std::vector<Isometry>>> last;
  if (!last || &RuleDefinition::of(last->first) != &rule)
    last = std::pair(automaton, automaton.symmetries());
  return last->second;
}

}  // namespace

PatternRunner::PatternRunner(Automaton automaton, Context context, Engine engine, double seconds)
    : automaton_(std::move(automaton)),
      context_(std::move(context)),
      engine_(engine),
      seconds_(seconds),
      symmetries_(remembered_symmetries(automaton_)) {
  if (automaton_.states() == 2) square_table_ = square_table_of(RuleDefinition::of(automaton_));
}

const BitRule* PatternRunner::bit_rule() {
  if (!bit_rule_ && is_square_rule(RuleDefinition::of(automaton_))) bit_rule_.emplace(automaton_);
  if (!bit_rule_ && square_table_ && automaton_.background() == Background::dead)
    bit_rule_.emplace(std::array{*square_table_, *square_table_}, 2);
  return bit_rule_ ? &*bit_rule_ : nullptr;
}

bool PatternRunner::keep_going() {
  constexpr double kSecondsBetweenReports = 0.03;
  const double spent = watch_.seconds();
  if (spent > seconds_) throw OutOfTime();
  if (spent < next_report_) return true;
  next_report_ = spent + kSecondsBetweenReports;
  return context_.keep_going(spent / seconds_);
}

void PatternRunner::check_in() {
  if (!keep_going()) throw Interrupted();
}

Simulation PatternRunner::start(const Pattern& pattern) const {
  return {automaton_, pattern, context_, engine_};
}

std::optional<SmallPattern> PatternRunner::start_small(const Pattern& pattern) const {
  if (engine_ != Engine::automatic) return std::nullopt;
  return SmallPattern::of(pattern, automaton_, simd_, context_.memory);
}

void PatternRunner::advance(Simulation& simulation, const BigInt& generations) {
  check_in();
  simulation.advance(generations, [this](double) { return keep_going(); });
}

Pattern PatternRunner::run(Simulation& simulation, const BigInt& generations) {
  advance(simulation, generations);
  return simulation.pattern();
}

Pattern PatternRunner::after(const Pattern& pattern, const BigInt& generations) {
  if (generations == 0) return pattern;
  if (auto small = generations.to_int64() ? start_small(pattern) : std::nullopt) {
    check_in();
    std::int64_t allowance = SmallPattern::kAllowance;
    if (small->advance(*generations.to_int64(), allowance)) return small->pattern(memory());
  }
  Simulation simulation = start(pattern);
  return run(simulation, generations);
}

void require_countable_objects(const Automaton& automaton, std::string_view job) {
  const std::string& rule = automaton.rule().name();
  if (automaton.fills_empty_space())
    throw InputError(fmt::format("{} cannot use {}, because it fills empty space", job, rule));
  if (automaton.period_in_space() != 1) {
    throw InputError(
        fmt::format("{} cannot use {}, because it differs from place to place", job, rule));
  }
}

}  // namespace gladder::life
