// The order in which an analysis tries its methods, and how it shares its seconds among them:
//
// 1. A large pattern may be a long spaceship, whose ends give its period away.
// 2. A short search for the pattern's fate answers for most patterns.
// 3. What grows, or is still unknown, is looked at in the far future for its mechanisms.
// 4. The search for its fate goes on, with whatever time is left.

#include "gladder/life/analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analysis/description.h"
#include "analysis/fate.h"
#include "analysis/growth_codes.h"
#include "analysis/known_period.h"
#include "analysis/lifespan.h"
#include "analysis/marks.h"
#include "analysis/mechanism.h"
#include "analysis/tips.h"
#include "gladder/error.h"
#include "objects/naming.h"
#include "objects/track.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kMostGenerations = std::int64_t{1} << 40;

std::string speed_of(Recurrence motion) {
  const auto [period, dx, dy] = velocity_of(motion);
  const std::int64_t far = std::max(std::abs(dx), std::abs(dy));
  const std::int64_t near = std::min(std::abs(dx), std::abs(dy));
  const std::string time = period == 1 ? "" : fmt::format("/{}", period);
  if (near != 0 && near != far) return fmt::format("({},{})c{} oblique", far, near, time);
  return fmt::format("{}c{} {}", far == 1 ? "" : std::to_string(far), time,
                     near == 0 ? "orthogonal" : "diagonal");
}

Value record_of(const std::map<std::string, std::int64_t>& counts) {
  if (counts.empty()) return {};
  Record record;
  for (const auto& [apgcode, count] : counts) record.add(apgcode, count);
  return record;
}

/// The fastest mechanism and all that keep pace with it, taken as one. Nullopt if they take more
/// than 2^40 generations to recur together.
std::optional<Mechanism> leading_mechanism(const std::vector<Mechanism>& mechanisms) {
  const auto velocity = [](const Mechanism& own) {
    return velocity_of({own.period, own.dx, own.dy});
  };
  const Recurrence pace = velocity(mechanisms.front());
  std::vector<Mechanism> group = mechanisms;
  std::erase_if(group, [&](const Mechanism& other) { return velocity(other) != pace; });
  std::int64_t period = 1;
  for (const Mechanism& member : group) {
    period = std::lcm(period, member.period);
    if (period > kMostGenerations) return std::nullopt;
  }
  Mechanism all{period, period / pace.period * pace.dx, period / pace.period * pace.dy};
  if (std::ranges::any_of(group, [](const Mechanism& member) { return member.output.empty(); }))
    return all;
  for (const Mechanism& member : group) {
    for (const auto& [apgcode, count] : member.output)
      all.output[apgcode] += count * (period / member.period);
  }
  return all;
}

/// One analysis. Each step fills in what is certain first, since the time may run out in the rest.
class Analyst {
 public:
  Analyst(const Automaton& automaton, const Pattern& pattern, const AnalysisBudget& budget,
          const Context& context, Engine engine)
      : automaton_(automaton),
        pattern_(pattern),
        budget_(budget),
        context_(context),
        engine_(engine) {
    if (budget.generations < 1 || budget.generations > kMostGenerations || !(budget.seconds > 0)) {
      throw InputError(
          "an analysis needs a budget of 1 to 2^40 generations, and of more than 0 seconds");
    }
  }

  Analysis search() && {
    constexpr std::int64_t kShortSearch = 1 << 14;
    constexpr double kSecondsOfShortSearch = 0.4;
    try_long_spaceship();
    if (is_known() || result_.ran_out) return std::move(result_);
    bool is_in_time = false;
    if (budget_.generations > kShortSearch) {
      try_fate(kShortSearch, std::min(kSecondsOfShortSearch, seconds_left() / 8));
      if (!is_known() || result_.growth_order) try_mechanisms();
    }
    if (!is_known()) {
      is_in_time = try_fate(budget_.generations, seconds_left());
      if (result_.growth_order) try_mechanisms();
    }
    if (result_.growth_order == 1 && result_.population_period) try_growth_code();
    explain_unknown(is_in_time);
    return std::move(result_);
  }

  Analysis search_for_fate() && {
    try_long_spaceship();
    if (!is_known() && !result_.ran_out)
      explain_unknown(try_fate(budget_.generations, seconds_left()));
    return std::move(result_);
  }

  Analysis test(std::int64_t period) && {
    if (pattern_.empty() && automaton_.background() == Background::dead)
      return std::move(*this).search_for_fate();
    // Under two rules in turn, only a still life can have an odd period.
    try_period(std::lcm(period, automaton_.period_in_time()));
    if (period % result_.period.value_or(1) != 0) result_ = {};
    if (!result_.ran_out) result_.examined = period;
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_known() const { return result_.kind != Kind::unknown; }

  [[nodiscard]] double seconds_left() const { return budget_.seconds - watch_.seconds(); }

  void explain_unknown(bool is_in_time) {
    if (is_known()) return;
    result_.ran_out = is_in_time ? lacked_for_mechanisms_.value_or("generations") : "seconds";
  }

  /// Its progress is the share of the whole budget that is spent.
  [[nodiscard]] Context timed_context() const {
    Context context = context_;
    if (context_.progress) {
      context.progress = [this](double) {
        return context_.progress(std::min(1.0, watch_.seconds() / budget_.seconds));
      };
    }
    return context;
  }

  /// Gives `job` a runner with these seconds. Returns false if they ran out.
  template <class Job>
  bool run_for(double seconds, Engine engine, const Job& job) {
    PatternRunner runner(automaton_, timed_context(), engine, seconds);
    try {
      job(runner);
      return true;
    } catch (const PatternRunner::OutOfTime&) {
      return false;
    }
  }

  void try_long_spaceship() {
    // Below these, a search of the whole pattern is about as quick.
    constexpr std::int64_t kLeastPopulation = 20'000;
    constexpr std::int64_t kLeastLength = 8192;
    constexpr std::int64_t kLongestGuess = 8192;
    constexpr double kShareOfGuess = 1.0 / 4;
    if (automaton_.topology().edges() != Edges::plane || pattern_.population() < kLeastPopulation)
      return;
    const Box box = *pattern_.bounds();
    if (std::max(box.width(), box.height()) < kLeastLength) return;
    std::optional<std::int64_t> period;
    run_for(kShareOfGuess * seconds_left(), engine_, [&](PatternRunner& runner) {
      period =
          guess_period_from_tips(runner, pattern_, std::min(kLongestGuess, budget_.generations));
    });
    if (period) try_period(*period);
  }

  void try_period(std::int64_t period) {
    const double before = watch_.seconds();
    const double seconds = std::max(budget_.seconds, budget_.seconds_for_period) - before;
    const bool is_in_time = run_for(seconds, engine_, [&](PatternRunner& runner) {
      if (const auto motion = test_period(runner, pattern_, period, result_.examined))
        set_object(runner, *motion);
    });
    if (is_in_time) return;
    result_.ran_out = "seconds";
    if (result_.examined == 0 || result_.examined == period) return;
    const double share = static_cast<double>(result_.examined) / static_cast<double>(period);
    result_.seconds_needed = std::ceil(before + ((watch_.seconds() - before) / share));
  }

  /// Goes on from the generation that an earlier search reached.
  bool try_fate(std::int64_t generations, double seconds) {
    Fate fate;
    const bool is_in_time = run_for(seconds, engine_, [&](PatternRunner& runner) {
      fate = find_fate(runner, pattern_, {.generations = generations, .unexamined = searched_},
                       searched_);
    });
    result_.examined = std::max(result_.examined, searched_);
    if (const auto* const growth = std::get_if<Growth>(&fate)) {
      set_growth(growth->order);
      result_.population_period = growth->period;
      steady_from_ = pattern_.generation() + searched_;
    }
    const auto* const settled = std::get_if<Settled>(&fate);
    if (settled == nullptr) return is_in_time;
    return run_for(seconds_left(), engine_,
                   [&](PatternRunner& runner) { set_fate(runner, *settled); });
  }

  void try_mechanisms() try {
    if (automaton_.topology().edges() != Edges::plane) return;
    // Until the pattern is known to grow, some time is kept for the search that may follow.
    const double seconds = seconds_left() * (is_known() ? 1 : 0.8);
    const Patience patience = is_known() ? Patience{kMostGenerations, seconds}
                                         : Patience{budget_.generations, seconds / 16};
    const bool is_in_time = run_for(seconds, Engine::automatic, [&](PatternRunner& runner) {
      const auto future = look_far_ahead(runner, pattern_, patience);
      if (!future) return;
      if (future->fits_order) set_growth(future->order);
      result_.mechanisms = mechanisms_under_marks(runner);
      if (result_.mechanisms.empty()) result_.mechanisms = find_mechanisms(runner, *future);
      if (!result_.mechanisms.empty()) set_growth(future->order);
    });
    if (!is_in_time) note_lack("seconds");
    const auto leader =
        result_.mechanisms.empty() ? std::nullopt : leading_mechanism(result_.mechanisms);
    if (!leader) return;
    set_motion({leader->period, leader->dx, leader->dy});
    if (result_.growth_order == 1) result_.engine_kind = result_.speed ? "puffer" : "gun";
    result_.output = leader->output;
    // Without HashLife, the test of a law takes too long.
    if (!result_.population_period && automaton_.reach() == 1) try_population_period();
  } catch (const LimitError&) {
    note_lack("memory");  // What is known stands, and a plain search needs less memory.
  }

  void note_lack(const std::string& what) {
    lacked_for_mechanisms_ = what;
    if (is_known() && result_.mechanisms.empty()) result_.ran_out = what;
  }

  /// Under History every spaceship draws a trail, but the mechanism is still the gun that fired it.
  std::vector<Mechanism> mechanisms_under_marks(PatternRunner& marked) {
    const auto live = is_known() ? without_marks(marked, pattern_) : std::nullopt;
    if (!live) return {};
    PatternRunner runner(live->automaton, timed_context(), Engine::automatic, seconds_left());
    const auto future = look_far_ahead(runner, live->cells, {kMostGenerations, budget_.seconds});
    return future ? find_mechanisms(runner, *future) : std::vector<Mechanism>();
  }

  /// It is seldom more than a few times that of the mechanisms.
  void try_population_period() {
    constexpr std::int64_t kLongestPeriod = 1 << 14;
    constexpr std::int64_t kPeriodsInWindow = 4;
    std::int64_t period = 1;
    for (const Mechanism& mechanism : result_.mechanisms)
      period = std::min(std::lcm(period, mechanism.period), kLongestPeriod + 1);
    run_for(seconds_left() / 4, engine_, [&](PatternRunner& runner) {
      Pattern steady = pattern_;
      for (const std::int64_t factor : {1, 6, 24, 96}) {
        if (factor * period > kLongestPeriod) return;
        // Each try starts later too, in case the start was not yet over.
        steady = runner.after(steady, std::max(kLongestPeriod, 8 * period));
        if (const auto growth = find_growth(runner, steady, kPeriodsInWindow * factor * period)) {
          result_.population_period = growth->period;
          steady_from_ = steady.generation();
          return;
        }
      }
    });
  }

  void try_growth_code() try {
    constexpr std::int64_t kLargestSurveyed = 200'000;
    constexpr std::int64_t kWidestSurveyed = std::int64_t{1} << 40;
    if (automaton_.period_in_space() != 1) return;
    const std::int64_t period = *result_.population_period;
    run_for(seconds_left(), engine_, [&](PatternRunner& runner) {
      Pattern steady =
          runner.after(pattern_, steady_from_ + (steady_from_ % 2) - pattern_.generation());
      const Box box = *steady.bounds();
      steady = steady.shifted(-box.left, -box.top);
      ObjectCache cache(runner);
      std::vector<std::string> codes;
      if (steady.population() <= kLargestSurveyed &&
          std::max(box.width(), box.height()) <= kWidestSurveyed) {
        codes = linear_growth_codes(runner, cache, steady, period);
      }
      result_.apgcode = codes.size() == 1 ? codes[0] : linear_growth_code(runner, steady, period);
    });
  } catch (const LimitError&) {
    return;  // What is known stands.
  }

  void set_growth(std::optional<int> order) {
    result_.kind = Kind::grows;
    result_.growth_order = order;
  }

  void set_motion(Recurrence motion) {
    result_.period = motion.period;
    result_.dx = motion.dx;
    result_.dy = motion.dy;
    if (motion.moves()) result_.speed = speed_of(motion);
  }

  void set_object(PatternRunner& runner, Recurrence motion) {
    result_.kind = motion.moves()       ? Kind::spaceship
                   : motion.period == 1 ? Kind::still_life
                                        : Kind::oscillator;
    set_motion(motion);
    describe_object(runner, pattern_, motion, budget_.seconds, result_);
  }

  void set_fate(PatternRunner& runner, const Settled& settled) {
    const std::int64_t lifespan = time_to_settle(runner, pattern_, settled);
    const auto& [rest, motion] = settled.parts.front();
    // Where space comes alive, no cell left means only that none differs from that background.
    const bool stays_dead = automaton_.background() == Background::dead;
    const bool dies = rest.empty() && settled.escaping == 0 && stays_dead;
    if (lifespan == 0 && settled.escaping == 0 && !dies) return set_object(runner, motion);
    result_.final_population = runner.after(pattern_, lifespan).population();
    result_.kind = dies ? Kind::dies : Kind::stabilises;
    result_.lifespan = lifespan;
    if (dies) return;
    result_.escaping = settled.escaping + (motion.moves() ? 1 : 0);
    if ((!rest.empty() || !stays_dead) && !motion.moves()) result_.period = motion.period;
  }

  const Automaton& automaton_;
  const Pattern& pattern_;
  AnalysisBudget budget_;
  const Context& context_;
  Engine engine_;
  Stopwatch watch_;
  /// The generation that the search for the fate has reached.
  std::int64_t searched_ = 0;
  /// The generation from which the population keeps its period.
  BigInt steady_from_;
  std::optional<std::string> lacked_for_mechanisms_;
  Analysis result_;
};

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array<std::string_view, 7> kNames = {
      "still life", "oscillator", "spaceship", "dies", "stabilises", "grows", "unknown"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Record Mechanism::fields() const {
  return Record{{"period", period}, {"dx", dx}, {"dy", dy}, {"output", record_of(output)}}
      .without_nulls();
}

Record Analysis::fields() const {
  Value::List several;
  for (const Mechanism& mechanism : mechanisms) several.emplace_back(mechanism.fields());
  return Record{{"kind", name_of(kind)},
                {"engine_kind", engine_kind},
                {"period", period},
                {"dx", dx},
                {"dy", dy},
                {"speed", speed},
                {"heat", heat},
                {"symmetry", symmetry},
                {"apgcode", apgcode},
                {"min_population", min_population},
                {"max_population", max_population},
                {"rotor", rotor},
                {"stator", stator},
                {"volatility", volatility},
                {"strict_volatility", strict_volatility},
                {"mod", mod},
                {"min_rule", min_rule},
                {"max_rule", max_rule},
                {"lifespan", lifespan},
                {"final_population", final_population},
                {"escaping", escaping},
                {"growth_order", growth_order},
                {"population_period", population_period},
                {"output", record_of(output)},
                {"mechanisms", several.size() > 1 ? Value(several) : Value()},
                {"examined", kind == Kind::unknown ? Value(examined) : Value()},
                {"ran_out", ran_out},
                {"seconds_needed", seconds_needed}}
      .without_nulls();
}

Analysis analyse_within(const Automaton& automaton, const Pattern& pattern,
                        const AnalysisBudget& budget, const Context& context, Engine engine) {
  return Analyst(automaton, pattern, budget, context, engine).search();
}

Analysis analyse_for_lifespan(const Automaton& automaton, const Pattern& pattern,
                              const AnalysisBudget& budget, const Context& context, Engine engine) {
  return Analyst(automaton, pattern, budget, context, engine).search_for_fate();
}

Analysis analyse_at_period(const Automaton& automaton, const Pattern& pattern, std::int64_t period,
                           const AnalysisBudget& budget, const Context& context, Engine engine) {
  if (period < 1 || period > kMostGenerations)
    throw InputError("a period must be from 1 to 2^40 generations");
  return Analyst(automaton, pattern, budget, context, engine).test(period);
}

Analysis analyse(const Pattern& pattern, const Rule& rule, const Topology& topology,
                 const AnalysisBudget& budget, const SimulationOptions& options,
                 const Progress& progress) {
  return analyse_within(Automaton(rule, topology), pattern, budget,
                        {options.memory, options.threads, progress}, options.engine);
}

}  // namespace gladder::life
