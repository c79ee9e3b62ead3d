#include "gladder/life/simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

#include "engine/cycle_finder.h"
#include "engine/engine_race.h"
#include "engine/engines.h"
#include "gladder/error.h"
#include "platform/memory.h"
#include "stopwatch.h"

namespace gladder::life {
namespace {

constexpr double kSecondsBetweenReports = 0.03;

void check_pattern(const Pattern& pattern, const Rule& rule, const Topology& topology) {
  if (pattern.highest_state() >= rule.states()) {
    throw InputError(
        fmt::format("the pattern has a cell in state {}, but the states of {} end at {}",
                    pattern.highest_state(), rule.name(), rule.states() - 1));
  }
  if (topology.edges() == Edges::plane || pattern.empty()) return;
  const Box box = *pattern.bounds();
  const auto overhangs = [](const BigInt& low, const BigInt& high, const BigInt& start,
                            std::int64_t side) {
    return side > 0 && (low < start || high >= start + side);
  };
  if (overhangs(box.left, box.right, topology.corner().x, topology.width()) ||
      overhangs(box.top, box.bottom, topology.corner().y, topology.height())) {
    throw InputError(
        fmt::format("the pattern has cells outside the grid {}; crop it or use a larger grid",
                    topology.suffix()));
  }
}

}  // namespace

/// The cells are in `held_`, in an engine, or in both. An engine is made only when it is to run.
class Simulation::Driver {
 public:
  Driver(Pattern pattern, Rule rule, Topology topology, const SimulationOptions& options)
      : threads(MemoryBound::affordable_threads(options.memory, options.threads)),
        setup{std::move(rule), std::move(topology), chosen_simd(), threads,
              MemoryBound(options.memory, threads.count())},
        held_(std::move(pattern)),
        cycles_(setup.topology.corner()) {
    check_pattern(*held_, setup.rule, setup.topology);
    choose(options.engine);
  }

  void choose(Engine engine) {
    if (const auto objection = objection_to(engine, setup)) {
      throw InputError(fmt::format(
          "{} cannot run {}{}: {}",
          engine == Engine::automatic ? "Gladder" : fmt::format("the {} engine", name_of(engine)),
          setup.rule.name(), setup.topology.suffix(), *objection));
    }
    chosen_ = engine;
    race_.reset();
  }

  Engine engine() {
    if (chosen_ != Engine::automatic) return chosen_;
    return running_ != Engine::automatic ? running_ : EngineRace(setup, pattern(), 0).current();
  }

  [[nodiscard]] BigInt generation() const {
    return held_ ? held_->generation() : stepper_->generation();
  }

  const Pattern& pattern() {
    if (!held_) held_ = stepper_->pattern();
    return *held_;
  }

  BigInt population() {
    const std::optional<std::uint64_t> counted = held_ ? std::nullopt : stepper_->population();
    return counted ? BigInt(*counted) : pattern().population();
  }

  /// A caller that asks for the cells may well write them, which takes about as much memory again.
  /// HashLife is kept, since it would lose all that it has learned.
  Pattern hand_out() {
    pattern();
    if (running_ != Engine::hash && stepper_ && setup.memory.is_tight()) release_engine();
    return *held_;
  }

  void advance(const BigInt& generations, const Progress& progress) {
    if (generations < 0) {
      throw InputError(fmt::format("cannot run {} generations; Life only runs forward",
                                   generations.to_string()));
    }
    const BigInt start = generation();
    const BigInt goal = start + generations;
    // The scale keeps the share finite for any number of generations.
    const std::size_t scale = std::max<std::size_t>(generations.bit_width(), 1000) - 1000;
    const double total = (generations >> scale).to_double();
    Stopwatch since_report;
    bool stopped = false;

    while (skip_whole_periods(goal) < goal) {
      const double before = ((generation() - start) >> scale).to_double();
      take_turn(goal, [&](double run) {
        if (!progress || stopped || since_report.seconds() < kSecondsBetweenReports)
          return !stopped;
        since_report = {};
        stopped = !progress(std::min(1.0, (before + (scale == 0 ? run : 0)) / total));
        return !stopped;
      });
      if (stopped && generation() < goal) throw Interrupted();
    }
    run_in_earlier_calls_ += generations.to_double();
  }

  Threads threads;
  const Setup setup;

 private:
  void release_engine() {
    pattern();
    stepper_.reset();
    release_freed_memory();
  }

  /// Returns the generation afterwards.
  BigInt skip_whole_periods(const BigInt& goal) {
    const std::optional<BigInt>& period = cycles_.period();
    if (period && goal - generation() >= *period && chosen_ != Engine::reference) {
      held_ = pattern().with_generation(goal - (goal - generation()) % *period);
      stepper_.reset();
    }
    return generation();
  }

  /// Runs toward `goal`, until the race or the search for cycles wants a look.
  void take_turn(const BigInt& goal, const KeepGoing& keep_going) {
    const BigInt start = generation();
    if (chosen_ == Engine::automatic && !race_)
      race_.emplace(setup, pattern(), (goal - start).to_double());
    const bool may_cycle = setup.topology.edges() != Edges::plane && chosen_ != Engine::reference;
    const std::optional<BigInt> snapshot =
        may_cycle ? cycles_.next_snapshot(start, goal) : std::nullopt;
    BigInt wanted = snapshot.value_or(goal) - start;
    if (race_ && race_->limit()) wanted = std::min(wanted, *race_->limit());

    Stopwatch watch;
    try {
      move_to(race_ ? race_->current() : chosen_);
      held_.reset();
      watch = {};
      stepper_->advance(wanted, [&](double run) {
        return keep_going(run) && !(race_ && race_->is_due({run, watch.seconds()}));
      });
    } catch (const LimitError&) {
      // If every engine fails, the first choice's reason is the one to give.
      if (!first_limit_) first_limit_ = std::current_exception();
      // No engine that counts generations can take over a run this long.
      const bool needs_hash = running_ == Engine::hash && !(goal - generation()).to_int64();
      if (race_ && !needs_hash && race_->give_up_current()) return;
      race_.reset();
      release_engine();
      std::rethrow_exception(std::exchange(first_limit_, nullptr));
    }

    first_limit_ = nullptr;
    const EngineRace::Run run{(generation() - start).to_double(), watch.seconds()};
    if (generation() == snapshot) {
      watch = {};
      pattern();
      cycles_.observe(*held_, 2 * watch.seconds() * run.generations / run.seconds);
    }
    // A caller that keeps coming back for a little is taken to want as much again as it has had.
    const double to_go = std::max((goal - generation()).to_double(), run_in_earlier_calls_);
    if (race_) race_->record(run, to_go, [&] { return pattern(); });
  }

  void move_to(Engine engine) {
    if (stepper_ && running_ == engine) return;
    pattern();
    stepper_.reset();
    std::unique_ptr<Stepper> stepper = make_engine(engine, setup);
    stepper->load(*held_);
    stepper_ = std::move(stepper);
    running_ = engine;
  }

  std::optional<Pattern> held_;
  std::unique_ptr<Stepper> stepper_;
  Engine chosen_ = Engine::automatic;
  Engine running_ = Engine::automatic;
  std::optional<EngineRace> race_;
  CycleFinder cycles_;
  std::exception_ptr first_limit_;
  double run_in_earlier_calls_ = 0;
};

Simulation::Simulation(Pattern pattern, Rule rule, Topology topology,
                       const SimulationOptions& options)
    : driver_(std::make_unique<Driver>(std::move(pattern), std::move(rule), std::move(topology),
                                       options)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::advance(const BigInt& generations, const Progress& progress) {
  driver_->advance(generations, progress);
}
Pattern Simulation::pattern() const { return driver_->hand_out(); }
BigInt Simulation::generation() const { return driver_->generation(); }
BigInt Simulation::population() const { return driver_->population(); }
const Rule& Simulation::rule() const { return driver_->setup.rule; }
const Topology& Simulation::topology() const { return driver_->setup.topology; }
Engine Simulation::engine() const { return driver_->engine(); }
void Simulation::set_engine(Engine engine) { driver_->choose(engine); }
int Simulation::threads() const { return driver_->threads.count(); }

}  // namespace gladder::life
