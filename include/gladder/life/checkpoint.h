#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "gladder/life/document.h"
#include "gladder/life/simulation.h"

namespace gladder::life {

struct CheckpointOptions {
  /// It stretches so that saving takes at most a tenth of a run.
  double seconds_between_checkpoints = 30;
  /// Whatever tells this job from others with the same start.
  std::string job = {};
};

/// A file from which a long run can resume, on any machine and in any engine. A `Run` does what
/// follows for you.
///
///     Checkpoint checkpoint("run.checkpoint", start);
///     const Pattern cells = checkpoint.load().value_or(start.pattern);
///     Simulation simulation(cells, start.rule, start.topology);
///     checkpoint.advance(simulation, goal - simulation.generation());
///     checkpoint.save(simulation);
class Checkpoint {
 public:
  /// Changes no file. Throws FileError if this one could not be written.
  Checkpoint(const std::filesystem::path& path, const Document& start,
             const CheckpointOptions& options = {});
  Checkpoint(Checkpoint&&) noexcept;
  Checkpoint& operator=(Checkpoint&&) noexcept;
  ~Checkpoint();

  /// The saved cells, or nullopt if there is no file yet. Throws InputError if the file is damaged,
  /// of a later version, or from another start, rule, grid or job.
  [[nodiscard]] std::optional<Pattern> load();
  /// The same as a part of a job, against whose budget the cells count.
  [[nodiscard]] std::optional<Pattern> load_within(const Context& context);
  /// Replaces the file, whole or not at all. Throws FileError.
  void save(const Simulation& simulation);
  /// As `Simulation::advance`, saving whenever it is time to, counted across calls.
  void advance(Simulation& simulation, const BigInt& generations, const Progress& progress = {});

  /// The caller's own state, which is saved and loaded with the cells.
  std::map<std::string, std::string> notes;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gladder::life
