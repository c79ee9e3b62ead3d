// The two public ways to take a census. Both leave the counting to a SoupCounter, and add
// checkpoints.

#include <fmt/format.h>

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

/// Adds the soups of `range` that `census` lacks, with the help of other ranks if there are any.
void extend_census(SoupCounter& counter, Census& census, SoupRange range,
                   const CensusOptions& options, const Context& context, CensusNetwork* network) {
  SharedCensus shared(census, range, options.lifespan_to_beat);
  std::optional<Coordinator> coordinator;
  if (network != nullptr) coordinator.emplace(*network, shared);
  Stopwatch since_checkpoint;
  std::int64_t saved = census.soups();
  const auto poll = [&] {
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
  try {
    counter.count(shared, context.threads, options.seconds_between_checkpoints, poll);
    if (coordinator) coordinator->wait_for_ranks(poll);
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
  extend_census(counter, state_->census, plan.soups, options, context, plan.network);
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
  extend_census(*state_, census, range, options, {.threads = options.threads, .progress = progress},
                nullptr);
}

}  // namespace gladder::life
