// The two public ways to take a census. Both leave the counting to a SoupCounter, and add
// checkpoints.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "census/ranks.h"
#include "census/soup_counter.h"
#include "gladder/error.h"
#include "gladder/life/census.h"
#include "stopwatch.h"
#include "text_input.h"

namespace gladder::life {
namespace {

void check_range(SoupRange range) {
  if (range.first < 0 || range.end < range.first || range.end > std::int64_t{1} << 53)
    throw InputError("soups are numbered from 0 to 2^53");
}

/// Warns, or stops the job, if many of its first soups do not settle.
class TrialJudge {
 public:
  TrialJudge(const Census& census, const CensusPlan& plan)
      : rule_(excerpt(census.rule)),
        plan_(plan),
        may_stop_(plan.stops_if_explosive && census.soups() == 0 &&
                  plan.soups.end - plan.soups.first > kMostSoupsNeverStopped) {}

  void look_at(const SharedCensus::Trial& trial) {
    const auto [soups, tried, over_budget, growing, explosions] = trial;
    const auto explodes = [&] {
      return fmt::format("{} explodes: {} of the first {} soups grew without bound", rule_,
                         trial.growing, trial.tried);
    };
    const bool may_yet_stop = may_stop_ && explosions == tried;
    if (may_yet_stop && tried == soups) {
      throw InputError(
          explodes() + ", leaving nothing to count; choose another rule, or go on anyway",
          Remedy::allow_explosions);
    }
    // A refusal that comes quickly needs no warning before it.
    if (has_warned_ || !plan_.on_warning || (may_yet_stop && watch_.seconds() < 1)) return;
    const auto are_many = [&](std::int64_t count) {
      return count >= std::clamp<std::int64_t>(trial.soups / 4, 2, 4) && 4 * count >= trial.tried;
    };
    has_warned_ = are_many(growing) || are_many(over_budget);
    if (are_many(growing)) {
      plan_.on_warning(explodes());
    } else if (are_many(over_budget)) {
      plan_.on_warning(fmt::format(
          "{} of the first {} soups did not settle within the budget, so they are not counted",
          over_budget, tried));
    }
  }

 private:
  static constexpr std::int64_t kMostSoupsNeverStopped = 100;

  std::string rule_;
  const CensusPlan& plan_;
  bool may_stop_;
  bool has_warned_ = false;
  Stopwatch watch_;
};

/// Adds the soups of the plan that `census` lacks, with the help of other ranks if there are any.
void add_missing(SoupCounter& counter, Census& census, const CensusPlan& plan,
                 const CensusOptions& options, const Context& context) {
  SharedCensus shared(census, plan.soups, options.lifespan_to_beat);
  std::optional<Coordinator> coordinator;
  if (plan.network != nullptr) coordinator.emplace(*plan.network, shared);
  TrialJudge judge(census, plan);
  Stopwatch since_checkpoint;
  std::int64_t saved = census.soups();
  const auto poll = [&] {
    judge.look_at(shared.trial());
    if (coordinator) coordinator->answer_requests();
    if (options.checkpoint && since_checkpoint.seconds() >= options.seconds_between_checkpoints &&
        shared.soups() > saved) {
      const Census so_far = shared.copy();
      options.checkpoint(so_far);
      saved = so_far.soups();
      since_checkpoint = {};
    }
    return context.keep_going(shared.share_run());
  };
  counter.count(shared, context.threads, options.seconds_between_checkpoints, poll);
  judge.look_at(shared.trial());
  if (coordinator) coordinator->wait_for_ranks(poll);
}

void extend_census(SoupCounter& counter, Census& census, const CensusPlan& plan,
                   const CensusOptions& options, const Context& context) {
  try {
    if (!census.uncoded.empty())
      counter.recount(census, context.threads, [&] { return context.keep_going(0); });
    add_missing(counter, census, plan, options, context);
  } catch (const Interrupted&) {
    if (options.checkpoint) options.checkpoint(census);
    throw;
  } catch (const LimitError&) {
    if (options.checkpoint) options.checkpoint(census);
    throw;
  }
}

void resume(Census& census, const std::filesystem::path& checkpoint, SoupRange range) {
  const Census stored = Census::load(checkpoint);
  const auto refusal = [&](std::string_view cause) {
    return InputError(
        fmt::format("{} belongs to another job: {}", display_name(checkpoint), cause));
  };
  try {
    census.merge(stored);
  } catch (const InputError& error) {
    throw refusal(error.what());
  }
  if (census.ranges.empty()) return;
  const SoupRange held{census.ranges.front().first, census.ranges.back().end};
  if (held.first < range.first || held.end > range.end)
    throw refusal(fmt::format("it has soups {} to {}", held.first, held.end - 1));
}

}  // namespace

struct CensusJob::State {
  [[nodiscard]] bool is_coordinator() const {
    return plan.network == nullptr || plan.network->rank() == 0;
  }

  Automaton automaton;
  CensusPlan plan;
  Census census;
};

CensusJob::CensusJob(Automaton automaton, CensusPlan plan) {
  check_range(plan.soups);
  Census blank = SoupCounter(automaton, plan.recipe).blank();
  state_ = std::make_unique<State>(State{std::move(automaton), std::move(plan), std::move(blank)});
  const std::filesystem::path& checkpoint = state_->plan.checkpoint;
  if (checkpoint.empty() || !state_->is_coordinator()) return;
  // A path that cannot be looked at is reported by the save.
  if (std::error_code unreadable; exists(checkpoint, unreadable))
    resume(state_->census, checkpoint, state_->plan.soups);
  state_->census.save(checkpoint);
}

CensusJob::CensusJob(CensusJob&&) noexcept = default;
CensusJob& CensusJob::operator=(CensusJob&&) noexcept = default;
CensusJob::~CensusJob() = default;

const Census& CensusJob::census() const { return state_->census; }

void CensusJob::run(const Context& context) {
  const CensusPlan& plan = state_->plan;
  SoupCounter counter(state_->automaton, plan.recipe, context.memory);
  if (!state_->is_coordinator()) {
    count_for_coordinator(*plan.network, counter, context);
    return;
  }
  CensusOptions options{.seconds_between_checkpoints = plan.seconds_between_checkpoints};
  if (!plan.checkpoint.empty())
    options.checkpoint = [&](const Census& so_far) { so_far.save(plan.checkpoint); };
  extend_census(counter, state_->census, plan, options, context);
  if (options.checkpoint) options.checkpoint(state_->census);
}

struct CensusTaker::State : SoupCounter {
  using SoupCounter::SoupCounter;
};

CensusTaker::CensusTaker(CensusRecipe recipe, Rule rule)
    : state_(std::make_unique<State>(Automaton(std::move(rule)), std::move(recipe))) {}

CensusTaker::CensusTaker(CensusTaker&&) noexcept = default;
CensusTaker& CensusTaker::operator=(CensusTaker&&) noexcept = default;
CensusTaker::~CensusTaker() = default;

Census CensusTaker::blank() const { return state_->blank(); }

void CensusTaker::extend(Census& census, SoupRange range, const CensusOptions& options,
                         const Progress& progress) {
  check_range(range);
  census.merge(state_->blank());
  extend_census(*state_, census, {census.recipe, range}, options,
                {.threads = options.threads, .progress = progress});
}

void recount_if_mixed(Census& census, const std::vector<std::filesystem::path>& rule_folders,
                      const Context& context) {
  if (census.uncoded.empty() || !census.has_coded_soups()) return;
  const Automaton automaton = [&] {
    try {
      return Automaton::parse(census.rule, rule_folders);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("some soups of the older census must be run again, which needs its rule: {}",
                      error.what()),
          error.remedy());
    }
  }();
  SoupCounter counter(automaton, census.recipe, context.memory);
  census.merge(counter.blank());
  extend_census(counter, census, {}, {}, context);
}

}  // namespace gladder::life
