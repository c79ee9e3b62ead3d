#include "gladder/life/checkpoint.h"

#include <fmt/format.h>

#include <algorithm>

#include "gladder/error.h"
#include "gladder/output_file.h"
#include "ratio.h"
#include "run/checkpoint_file.h"
#include "run/run_identity.h"
#include "stopwatch.h"

namespace gladder::life {
namespace {

constexpr double kRunningToSaving = 9;

}  // namespace

struct Checkpoint::State {
  [[nodiscard]] bool is_due() const {
    return since_save.seconds() >= std::max(seconds, least_wait);
  }

  std::filesystem::path path;
  NamedTexts identity;
  double seconds = 0;
  double least_wait = 0;
  Stopwatch since_save = {};
  std::optional<BigInt> saved_generation = {};
};

Checkpoint::Checkpoint(const std::filesystem::path& path, const Document& start,
                       const CheckpointOptions& options) {
  if (std::error_code ignored; exists(path, ignored) && !is_regular_file(path, ignored)) {
    throw FileError(fmt::format("{}: a checkpoint must be a plain file", path.string()));
  }
  const OutputFile can_be_written(path);
  state_ = std::make_unique<State>(
      State{path, identity_of_run(start, options.job), options.seconds_between_checkpoints});
}

Checkpoint::Checkpoint(Checkpoint&&) noexcept = default;
Checkpoint& Checkpoint::operator=(Checkpoint&&) noexcept = default;
Checkpoint::~Checkpoint() = default;

std::optional<Pattern> Checkpoint::load() { return load_within(Context()); }

std::optional<Pattern> Checkpoint::load_within(const Context& context) {
  if (std::error_code failure; !exists(state_->path, failure) && !failure) return std::nullopt;
  StoredRun stored = read_checkpoint_file(state_->path, context);
  if (const auto difference = difference_between(stored.identity, state_->identity)) {
    throw InputError(fmt::format("{} belongs to another job: {}; name another file, or delete it",
                                 state_->path.string(), *difference));
  }
  notes = std::move(stored.notes);
  return std::move(stored.pattern);
}

void Checkpoint::save(const Simulation& simulation) {
  const Stopwatch saving;
  write_checkpoint_file(state_->path, state_->identity, notes, simulation.pattern());
  state_->saved_generation = simulation.generation();
  state_->least_wait = kRunningToSaving * saving.seconds();
  state_->since_save = {};
}

void Checkpoint::advance(Simulation& simulation, const BigInt& generations,
                         const Progress& progress) {
  const BigInt start = simulation.generation();
  const BigInt goal = start + generations;
  const Progress& report = progress ? progress : simulation.context().progress;
  do {
    const BigInt reached = simulation.generation();
    const double before = ratio_of(reached - start, generations);
    bool is_pausing = false;
    try {
      simulation.advance(goal - reached, [&](double done) {
        if (report && !report(before + done * (1 - before))) return false;
        is_pausing = state_->is_due();
        return !is_pausing;
      });
    } catch (const Interrupted&) {
      if (!is_pausing) throw;
    }
    if (!state_->is_due()) continue;
    if (simulation.generation() == state_->saved_generation) {
      // The engine dropped a step that it had begun. Unless it gets longer, it may never end one.
      state_->least_wait = 2 * state_->since_save.seconds();
      state_->since_save = {};
    } else {
      save(simulation);
    }
  } while (simulation.generation() < goal);
}

}  // namespace gladder::life
