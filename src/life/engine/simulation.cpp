#include "gladder/life/simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <optional>
#include <tuple>
#include <utility>

#include "engine/cycle_finder.h"
#include "engine/engine_selector.h"
#include "engine/engines.h"
#include "engine/gpu/devices.h"
#include "engine/small_pattern.h"
#include "gladder/error.h"
#include "pattern/block_sums.h"
#include "pattern/tree.h"
#include "pattern/within_grid.h"
#include "ratio.h"
#include "stopwatch.h"

namespace gladder::life {
namespace {

constexpr double kSecondsBetweenReports = 0.03;
/// A card near its limit would run this many while its cells are brought back as a Pattern.
constexpr std::int64_t kGenerationsForGpuSnapshot = 30'000;

void check_pattern(const Pattern& pattern, const Rule& rule, const Topology& topology) {
  if (pattern.highest_state() >= rule.states()) {
    throw InputError(
        fmt::format("the pattern has a cell in state {}, but the states of {} end at {}",
                    pattern.highest_state(), rule.name(), rule.states() - 1));
  }
  require_within(pattern, topology);
}

/// Each thread has a stack and scratch space, and most of a small budget should be left to cells.
int affordable_threads(const Context& context) {
  constexpr double kBytesForThread = 4 << 20;
  int threads = Threads(context.threads).count();
  while (threads > 1 && !context.memory.allows((threads - 1) * kBytesForThread)) --threads;
  return threads;
}

}  // namespace

/// The cells are in `held_`, in an engine, or in both. An engine is made only when it is to run.
class Simulation::Driver {
 public:
  Driver(Automaton automaton, Pattern pattern, Context job_context, Engine engine)
      : context(std::move(job_context)),
        threads(affordable_threads(context)),
        setup{std::move(automaton), chosen_simd(), threads, context.memory, context.device},
        held_(std::move(pattern)),
        cycles_(setup.automaton) {
    check_pattern(*held_, setup.automaton.rule(), setup.automaton.topology());
    choose(engine);
  }

  void choose(Engine engine) {
    if (const auto objection = objection_to(engine, setup.automaton)) {
      throw InputError(fmt::format("the {} engine cannot run {}{}: {}", name_of(engine),
                                   setup.automaton.rule().name(),
                                   setup.automaton.topology().suffix(), *objection));
    }
    if (engine == Engine::gpu) {
      std::ignore = gpu::device_numbered(setup.device);
      cycles_.start_over(kGenerationsForGpuSnapshot);
    }
    chosen_ = engine;
    selector_.reset();
  }

  Engine engine() {
    if (chosen_ != Engine::automatic) return chosen_;
    return running_ != Engine::automatic ? running_ : EngineSelector(setup, pattern(), 0).current();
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

  std::optional<Box> bounds() {
    const auto found = held_ ? std::nullopt : stepper_->bounds();
    return found ? *found : pattern().bounds();
  }

  std::vector<std::uint8_t> sample(const Viewport& viewport) {
    if (!held_ && setup.automaton.states() == 2 && viewport.shrink < kLeafLevel) {
      if (BlockSums sums(viewport); stepper_->add_cells_to(sums)) return sums.shades();
    }
    return sample_in_colour(pattern(), setup.automaton.rule(), viewport);
  }

  void advance(const BigInt& generations, const Progress& progress) {
    if (generations < 0) {
      throw InputError(fmt::format("cannot run {} generations; Life only runs forward",
                                   generations.to_string()));
    }
    bool stopped = context.stop.stop_requested();
    if (!stopped && run_without_engine(generations)) return;
    const BigInt start = generation();
    const BigInt goal = start + generations;
    Stopwatch since_report;

    while (skip_whole_periods(goal) < goal) {
      if (stopped) throw Interrupted();
      const double before = ratio_of(generation() - start, generations);
      take_turn(goal, [&](double run) {
        stopped = stopped || context.stop.stop_requested();
        if (!progress || stopped || since_report.seconds() < kSecondsBetweenReports)
          return !stopped;
        since_report = {};
        // `fmin` passes over the NaN of two counts that are both beyond a double.
        stopped = !progress(std::fmin(1.0, before + run / generations.to_double()));
        return !stopped;
      });
    }
    run_in_earlier_calls_ += generations.to_double();
  }

  const Context context;
  Threads threads;
  const Setup setup;

 private:
  void release_engine() {
    pattern();
    stepper_.reset();
  }

  bool run_without_engine(const BigInt& generations) {
    const std::int64_t count = generations.to_int64().value_or(0);
    if (chosen_ != Engine::automatic || stepper_ || selector_ || count == 0) return false;
    auto small = SmallPattern::of(*held_, setup.automaton, setup.simd, setup.memory);
    if (!small || !small->advance(count, small_allowance_)) return false;
    held_ = small->pattern(setup.memory);
    run_in_earlier_calls_ += generations.to_double();
    return true;
  }

  /// Returns the generation afterwards.
  BigInt skip_whole_periods(const BigInt& goal) {
    const std::optional<BigInt>& period = cycles_.period();
    if (period && goal - generation() >= *period && chosen_ != Engine::reference) {
      held_ = cycles_.skipped_toward(pattern(), goal);
      stepper_.reset();
    }
    return generation();
  }

  /// Runs toward `goal`, until the selector or the search for cycles wants a look.
  void take_turn(const BigInt& goal, const KeepGoing& keep_going) {
    const BigInt start = generation();
    if (chosen_ == Engine::automatic && !selector_)
      selector_.emplace(setup, pattern(), (goal - start).to_double());
    const bool may_cycle =
        setup.automaton.topology().edges() != Edges::plane && chosen_ != Engine::reference;
    const std::optional<BigInt> snapshot =
        may_cycle ? cycles_.next_snapshot(start, goal) : std::nullopt;
    BigInt wanted = snapshot.value_or(goal) - start;
    if (selector_ && selector_->limit()) wanted = std::min(wanted, *selector_->limit());

    Stopwatch watch;
    std::optional<Pattern> still_held;
    bool is_snapshot_overdue = false;
    try {
      // If the caller holds these cells too, dropping them frees nothing. They are kept, because an
      // engine that has no room to take a step has none to hand out a new copy either.
      if (held_ && Tree::is_shared(*held_)) still_held = held_;
      move_to(selector_ ? selector_->current() : chosen_);
      held_.reset();
      watch = {};
      // Cells that come to rest beside an edge end HashLife's long steps.
      const double patience = may_cycle && !cycles_.period() ? 4 * seconds_for_long_steps() : 0;
      stepper_->advance(wanted, [&](double run) {
        is_snapshot_overdue = patience > 0 && watch.seconds() > patience;
        return keep_going(run) && !is_snapshot_overdue &&
               !(selector_ && selector_->is_due({run, watch.seconds()}));
      });
    } catch (const LimitError&) {
      if (still_held && generation() == start) held_ = still_held;
      // If every engine fails, the first choice's reason is the one to give.
      if (!first_limit_) first_limit_ = std::current_exception();
      // No engine that counts generations can take over a run this long.
      const bool needs_hash = is_hashlife(running_) && !(goal - generation()).to_int64();
      if (selector_ && !needs_hash && selector_->give_up_current()) return;
      selector_.reset();
      release_engine();
      std::rethrow_exception(std::exchange(first_limit_, nullptr));
    }

    first_limit_ = nullptr;
    const EngineSelector::Run run{(generation() - start).to_double(), watch.seconds()};
    seconds_run_ += run.seconds;
    if (generation() == snapshot) {
      watch = {};
      pattern();
      // Hashing it takes as long again, and the two should be a twelfth of the run.
      const double seconds_between = std::max(24 * watch.seconds(), seconds_for_long_steps());
      cycles_.observe(*held_, seconds_between * run.generations / run.seconds);
    } else if (is_snapshot_overdue) {
      cycles_.start_over();
    }
    // A caller that keeps coming back for a little is taken to want as much again as it has had.
    const double to_go = std::max((goal - generation()).to_double(), run_in_earlier_calls_);
    if (selector_) selector_->record(run, to_go, [&] { return pattern(); });
  }

  /// What a snapshot costs HashLife is the long step that it cuts short, so it needs this many
  /// seconds between them. 0 if it is not taking such steps.
  [[nodiscard]] double seconds_for_long_steps() const {
    const bool applies =
        running_ == Engine::hash && leaves_room_for_hashlife(setup.automaton.topology());
    return applies ? std::max(0.1, seconds_run_ / 8) : 0;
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
  std::optional<EngineSelector> selector_;
  std::int64_t small_allowance_ = SmallPattern::kAllowance;
  CycleFinder cycles_;
  std::exception_ptr first_limit_;
  double run_in_earlier_calls_ = 0;
  double seconds_run_ = 0;
};

Simulation::Simulation(Pattern pattern, Rule rule, Topology topology,
                       const SimulationOptions& options)
    : Simulation(Automaton(std::move(rule), std::move(topology)), std::move(pattern),
                 {.memory = options.memory, .threads = options.threads}, options.engine) {}
Simulation::Simulation(Automaton automaton, Pattern pattern, const Context& context, Engine engine)
    : driver_(std::make_unique<Driver>(std::move(automaton), std::move(pattern), context, engine)) {
}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::advance(const BigInt& generations, const Progress& progress) {
  driver_->advance(generations, progress ? progress : context().progress);
}
Pattern Simulation::pattern() const { return driver_->pattern(); }
BigInt Simulation::generation() const { return driver_->generation(); }
BigInt Simulation::population() const { return driver_->population(); }
std::optional<Box> Simulation::bounds() const { return driver_->bounds(); }
std::vector<std::uint8_t> Simulation::sample(const Viewport& viewport) const {
  return driver_->sample(viewport);
}
const Rule& Simulation::rule() const { return driver_->setup.automaton.rule(); }
const Topology& Simulation::topology() const { return driver_->setup.automaton.topology(); }
const Automaton& Simulation::automaton() const { return driver_->setup.automaton; }
const Context& Simulation::context() const { return driver_->context; }
Engine Simulation::engine() const { return driver_->engine(); }
void Simulation::set_engine(Engine engine) { driver_->choose(engine); }
int Simulation::threads() const { return driver_->threads.count(); }

}  // namespace gladder::life
