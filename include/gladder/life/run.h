#pragma once

// A whole run as a user asks for it: with checkpoints, a series of populations and verification.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/analysis.h"
#include "gladder/life/document.h"
#include "gladder/life/render.h"
#include "gladder/life/simulation.h"
#include "gladder/record.h"

namespace gladder::life {

/// left, top, right and bottom; or null.
[[nodiscard]] Value fields_of(const std::optional<Box>& box);
/// rule, generation, population and bounds: what every result about a pattern starts with.
[[nodiscard]] Record fields_of(const Pattern& pattern, const Automaton& automaton);

/// Samples that count against a budget, for a caller who keeps them all.
class PopulationSeries {
 public:
  explicit PopulationSeries(MemoryBudget budget) : memory_(std::move(budget)) {}

  /// Throws LimitError if the series has outgrown the budget, but keeps this sample even then.
  void add(const PopulationSample& sample);
  [[nodiscard]] std::span<const PopulationSample> samples() const { return samples_; }

 private:
  std::vector<PopulationSample> samples_;
  Reservation memory_;
};

class Run;

struct RunOptions {
  Engine engine = Engine::automatic;

  /// The run pauses at its start and then after each so many generations, for the callbacks below.
  std::optional<BigInt> every = {};
  /// Gets the population at each pause. A resumed run first hands over those from before.
  std::function<void(const PopulationSample&)> on_sample = {};
  /// Called at each pause from which the run goes on.
  std::function<void(const Run&)> on_pause = {};

  /// The run resumes from this file, if it exists, and saves itself there.
  std::optional<std::filesystem::path> checkpoint = {};
  double seconds_between_checkpoints = 30;

  /// Whether to compare the cells with the reference engine's at each pause, which is slow.
  bool verify = false;
  /// Lets `find_lifespan` be called, and bounds it.
  std::optional<AnalysisBudget> until_stable = {};
};

/// Use one from one thread at a time.
///
///     Run run(open_document("acorn"), {.checkpoint = "acorn.checkpoint"});
///     run.advance_to(1'000'000);
///     run.save();
class Run {
 public:
  /// Throws as Simulation and Checkpoint do.
  explicit Run(Document start, RunOptions options = {}, const Context& context = {});
  Run(Run&&) noexcept;
  Run& operator=(Run&&) noexcept;
  ~Run();

  /// Whether it started from a checkpoint.
  [[nodiscard]] bool is_resumed() const;
  [[nodiscard]] const Simulation& simulation() const;
  /// The time that the engines have taken.
  [[nodiscard]] double seconds() const;
  /// Those of its pattern, and engine, simd, threads and seconds.
  [[nodiscard]] Record fields() const;

  /// Analyses the start. A resumed run recalls only the lifespan, since the analysis has a budget
  /// of time and might not find it again.
  [[nodiscard]] Analysis find_lifespan();

  /// Runs on to `generation`. Throws InputError if it is past that, and as `Simulation::advance`
  /// does; it has then tried to save its checkpoint, and can go on.
  void advance_to(const BigInt& generation);
  /// Brings the checkpoint, if there is one, up to date. Throws FileError.
  void save();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gladder::life
