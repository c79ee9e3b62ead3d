#include "gladder/life/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "analysis/lifespan.h"
#include "gladder/error.h"
#include "gladder/life/checkpoint.h"
#include "ratio.h"
#include "stopwatch.h"
#include "text_input.h"

namespace gladder::life {
namespace {

// A checkpoint's notes: "generation,population" a line, and a number.
constexpr const char* kSeriesNote = "series";
constexpr const char* kLifespanNote = "lifespan";

/// The options on which a checkpoint's notes depend. It is stored, so its spelling cannot change.
std::string kind_of_run(const RunOptions& options) {
  std::string kind = options.until_stable ? "--until-stable" : "";
  if (!options.on_sample || !options.every) return kind;
  return fmt::format("{}{}--series --every {}", kind, kind.empty() ? "" : " ",
                     options.every->to_string());
}

/// Counts a series of `bytes`, and the copy that is made of it as it grows.
void count_series(Reservation& memory, std::size_t bytes) {
  constexpr std::size_t kStep = 1 << 16;
  if (2 * bytes <= memory.size() + kStep || memory.try_resize(2 * static_cast<double>(bytes)))
    return;
  // An engine's caches may fill the budget. A short series is no reason to stop for that.
  if (2 * bytes > memory.budget().limit() / 16) memory.budget().refuse("the series");
  memory.assign(2 * bytes);
}

/// `cells` is a Pattern or a Simulation.
Record fields_of_cells(const auto& cells, const Automaton& automaton) {
  // First, since an engine that hands out its cells for the bounds then need not count them.
  const std::optional<Box> bounds = cells.bounds();
  return {{"rule", automaton.name()},
          {"generation", cells.generation()},
          {"population", cells.population()},
          {"bounds", fields_of(bounds)}};
}

}  // namespace

void PopulationSeries::add(const PopulationSample& sample) {
  samples_.push_back(sample);
  count_series(memory_, samples().size_bytes());
}

Value fields_of(const std::optional<Box>& box) {
  if (!box) return nullptr;
  return Record{
      {"left", box->left}, {"top", box->top}, {"right", box->right}, {"bottom", box->bottom}};
}

Record fields_of(const Pattern& pattern, const Automaton& automaton) {
  return fields_of_cells(pattern, automaton);
}

struct Run::State {
  State(Document start, RunOptions run_options, Context job_context)
      : options(std::move(run_options)),
        context(std::move(job_context)),
        automaton(start.rule, start.topology),
        first_generation(start.pattern.generation()),
        notes_memory(context.memory) {
    if (options.every && *options.every < 1)
      throw InputError("a run pauses after 1 generation or more");
    if (options.until_stable) unanalysed = start.pattern;
    // It always starts at the start, so that it checks the part before a checkpoint too.
    if (options.verify) reference.emplace(automaton, start.pattern, context, Engine::reference);
    if (options.checkpoint) resume(start);
    simulation.emplace(automaton, std::move(start.pattern), context, options.engine);
    if (!is_resumed) save();
  }

  /// Opens the checkpoint, and puts its cells in the document if it has any.
  void resume(Document& start) {
    checkpoint.emplace(
        *options.checkpoint, start,
        CheckpointOptions{options.seconds_between_checkpoints, kind_of_run(options)});
    if (std::error_code ignored; !exists(*options.checkpoint, ignored)) return;
    start.pattern = {};  // So that the two need not fit in memory together.
    std::optional<Pattern> saved = checkpoint->load_within(context);
    if (!saved)
      throw FileError(fmt::format("{}: it has just been deleted", options.checkpoint->string()));
    start.pattern = std::move(*saved);
    saved_generation = start.pattern.generation();
    is_resumed = true;
    if (!options.on_sample) return;
    for (LineReader rows(checkpoint->notes[kSeriesNote], ""); const auto row = rows.next();) {
      const std::size_t comma = row->find(',');
      last_sample = BigInt::parse(row->substr(0, comma));
      options.on_sample({*last_sample, BigInt::parse(row->substr(comma + 1))});
    }
  }

  void save() {
    if (!checkpoint || saved_generation == simulation->generation()) return;
    checkpoint->save(*simulation);
    saved_generation = simulation->generation();
  }

  /// How many generations ago the last pause was.
  [[nodiscard]] BigInt since_pause() const {
    return (simulation->generation() - first_generation) % *options.every;
  }

  void sample_if_due() {
    const BigInt now = simulation->generation();
    if (!options.on_sample || !options.every || since_pause() != 0 || last_sample == now) return;
    const PopulationSample sample{now, simulation->population()};
    if (checkpoint) {
      checkpoint->notes[kSeriesNote] +=
          fmt::format("{},{}\n", now.to_string(), sample.population.to_string());
    }
    last_sample = now;
    options.on_sample(sample);
    if (checkpoint) count_series(notes_memory, checkpoint->notes[kSeriesNote].size());
  }

  void advance(const BigInt& generations, const Progress& progress) {
    if (!progress(0)) throw Interrupted();
    const Stopwatch watch;
    if (checkpoint) {
      checkpoint->advance(*simulation, generations, progress);
    } else {
      simulation->advance(generations, progress);
    }
    seconds += watch.seconds();
  }

  void verify(const Progress& progress) {
    if (!reference) return;
    reference->advance(simulation->generation() - reference->generation(), progress);
    if (reference->pattern() == simulation->pattern()) return;
    throw Error(
        fmt::format("verification failed: the {} and reference engines differ at generation {}; "
                    "please report it",
                    name_of(simulation->engine()), simulation->generation().to_string()));
  }

  RunOptions options;
  Context context;
  Automaton automaton;
  BigInt first_generation;
  Reservation notes_memory;
  std::optional<Simulation> simulation;
  std::optional<Simulation> reference;
  /// The start, until its lifespan is known.
  std::optional<Pattern> unanalysed;
  std::optional<Checkpoint> checkpoint;
  std::optional<BigInt> saved_generation;
  std::optional<BigInt> last_sample;
  bool is_resumed = false;
  double seconds = 0;
};

Run::Run(Document start, RunOptions options, const Context& context)
    : state_(std::make_unique<State>(std::move(start), std::move(options), context)) {}
Run::Run(Run&&) noexcept = default;
Run& Run::operator=(Run&&) noexcept = default;
Run::~Run() = default;

bool Run::is_resumed() const { return state_->is_resumed; }
const Simulation& Run::simulation() const { return *state_->simulation; }
double Run::seconds() const { return state_->seconds; }
void Run::save() { state_->save(); }

Record Run::fields() const {
  return fields_of_cells(simulation(), state_->automaton)
      .add({{"engine", name_of(simulation().engine())},
            {"simd", simd_name()},
            {"threads", simulation().threads()},
            {"seconds", seconds()}});
}

Analysis Run::find_lifespan() {
  State& run = *state_;
  if (!run.unanalysed) throw InputError("a lifespan is found once, in a run that is until stable");
  const Pattern start = *std::exchange(run.unanalysed, std::nullopt);
  Analysis analysis;
  if (run.checkpoint && run.checkpoint->notes.contains(kLifespanNote)) {
    analysis.kind = Kind::stabilises;
    analysis.lifespan = BigInt::parse(run.checkpoint->notes[kLifespanNote]).to_int64();
    return analysis;
  }
  analysis = analyse_for_lifespan(run.automaton, start, *run.options.until_stable, run.context,
                                  run.options.engine);
  if (run.checkpoint && analysis.kind != Kind::grows && analysis.kind != Kind::unknown) {
    run.checkpoint->notes[kLifespanNote] = std::to_string(analysis.lifespan.value_or(0));
    run.checkpoint->save(*run.simulation);
  }
  return analysis;
}

void Run::advance_to(const BigInt& generation) {
  State& run = *state_;
  const BigInt from = simulation().generation();
  if (generation < from) {
    if (!run.is_resumed) {
      throw InputError(fmt::format("the run is past generation {}; Life only runs forward",
                                   generation.to_string()));
    }
    throw InputError(fmt::format(
        "{} belongs to another job: it is past generation {}; ask for more, or name another file",
        run.options.checkpoint->string(), generation.to_string()));
  }
  try {
    for (BigInt now = from; now < generation; now = simulation().generation()) {
      BigInt stretch = generation - now;
      if (run.options.every) {
        run.sample_if_due();
        if (run.options.on_pause && run.since_pause() == 0) run.options.on_pause(*this);
        stretch = std::min(stretch, *run.options.every - run.since_pause());
      }
      const double before = ratio_of(now - from, generation - from);
      const double span = ratio_of(stretch, generation - from);
      const auto progress = [&](double done) {
        return run.context.keep_going(before + done * span);
      };
      run.advance(stretch, progress);
      run.verify(progress);
    }
    if (generation == from) run.verify({});
    run.sample_if_due();
  } catch (...) {
    const int cause = errno;  // Of a callback's stream, which keeps no cause of its own.
    try {
      run.save();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next `save` says why it fails.
    }
    errno = cause;
    throw;
  }
}

}  // namespace gladder::life
