#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <iostream>
#include <system_error>
#include <tuple>
#include <utility>

#include "gladder/error.h"
#include "gladder/life/checkpoint.h"
#include "life/commands.h"
#include "life/info.h"
#include "life/options.h"
#include "life/reporter.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

/// Says why if there is no such generation.
std::optional<std::int64_t> generations_until_stable(const life::Document& document,
                                                     const Arguments& arguments) {
  const life::Analysis analysis = analyse_document(document, arguments);
  if (analysis.kind == life::Kind::grows) {
    note("the pattern grows for ever, so it never becomes stable");
  } else if (analysis.kind == life::Kind::unknown) {
    note(
        fmt::format("the pattern is not known to be stable after {} generations; allow more with "
                    "-g or --seconds",
                    analysis.examined));
  } else {
    return analysis.lifespan.value_or(0);
  }
  return std::nullopt;
}

/// The options, beyond the pattern, on which a checkpoint's notes depend.
std::string job_of(const Arguments& arguments) {
  std::string job = arguments.has("--until-stable") ? "--until-stable" : "";
  if (!arguments.has("--series")) return job;
  return fmt::format("{}{}--series --every {}", job, job.empty() ? "" : " ",
                     arguments.big_count("--every")->to_string());
}

/// One `life run`, from its options to its output.
class LifeRun {
 public:
  LifeRun(const Arguments& arguments, life::Document document)
      : arguments_(arguments),
        start_(document.pattern.generation()),
        total_(arguments.big_count("--generations").value_or(1)),
        every_(arguments.big_count("--every")),
        reporter_(arguments, document, total_ > 0),
        checkpoint_file_(checkpoint_file(arguments)) {
    if (arguments.has("--until-stable")) unsettled_ = document;
    // It always starts at the start, so that it checks the runs before a checkpoint too.
    if (arguments.has("--verify")) {
      twin_.emplace(document.pattern, document.rule, document.topology,
                    life::SimulationOptions{.engine = life::Engine::reference});
    }
    const bool is_resumed = checkpoint_file_ && resume(document);
    simulation_.emplace(std::move(document.pattern), document.rule, document.topology,
                        simulation_options(arguments));
    if (checkpoint_ && !is_resumed) checkpoint_->save(*simulation_);
  }

  Exit run() {
    try {
      if (unsettled_ && !find_lifespan()) return Exit::kNone;
      advance_to_goal();
    } catch (const Interrupted&) {
      keep_progress();
      throw;
    } catch (const LimitError&) {
      keep_progress();
      throw;
    } catch (const std::ios::failure&) {
      // A reader of stdout may leave quietly, but not if that leaves a file unfinished.
      if (!checkpoint_ && !reporter_.writes_files()) throw;
      const std::string cause = std::generic_category().message(errno);
      std::cout.exceptions(std::ios::goodbit);
      keep_progress();
      throw FileError("stdout: cannot write: " + cause);
    }
    // First, so that a result which cannot be written is not lost.
    if (checkpoint_) checkpoint_->save(*simulation_);
    reporter_.save(*simulation_);
    reporter_.print(*simulation_, seconds_);
    if (twin_) note("verified: the reference engine gives the same cells");
    return Exit::kAnswer;
  }

 private:
  [[nodiscard]] BigInt done() const { return simulation_->generation() - start_; }

  /// Opens the checkpoint, and puts its cells in the document if it has any.
  bool resume(life::Document& document) {
    checkpoint_.emplace(
        *checkpoint_file_, document,
        life::CheckpointOptions{seconds_between_checkpoints(arguments_), job_of(arguments_)});
    std::optional<life::Pattern> saved = checkpoint_->load();
    if (saved && !unsettled_ && saved->generation() - start_ > total_) {
      refuse_checkpoint_past_goal();
    }
    if (auto& series = reporter_.series()) series->continue_in(checkpoint_->notes["series"]);
    if (!saved) return false;
    note(fmt::format("resuming from {}, at generation {}", *checkpoint_file_,
                     saved->generation().to_string()));
    document.pattern = std::move(*saved);
    return true;
  }

  [[noreturn]] void refuse_checkpoint_past_goal() const {
    throw InputError(fmt::format(
        "{} belongs to another job: it is past generation {}; ask for more, or name another file",
        *checkpoint_file_, (start_ + total_).to_string()));
  }

  /// The search has a budget of time, so a resumed run must not depend on repeating it.
  bool find_lifespan() {
    const life::Document document = *std::exchange(unsettled_, std::nullopt);
    if (checkpoint_ && checkpoint_->notes.contains("lifespan")) {
      total_ = BigInt::parse(checkpoint_->notes["lifespan"]);
      return true;
    }
    const std::optional<std::int64_t> lifespan = generations_until_stable(document, arguments_);
    if (!lifespan) return false;
    total_ = *lifespan;
    if (checkpoint_) {
      checkpoint_->notes["lifespan"] = total_.to_string();
      checkpoint_->save(*simulation_);
    }
    return true;
  }

  void advance_to_goal() {
    ProgressBar bar("Running");
    const BigInt resumed_at = done();
    // Scaled as integers, because a double cannot hold every count.
    const auto share_of = [&](const BigInt& part) {
      constexpr int kScale = 1 << 30;
      return (part * kScale / (total_ - resumed_at)).to_double() / kScale;
    };
    while (done() < total_) {
      const BigInt into_stretch = every_ ? done() % *every_ : 0;
      if (every_ && into_stretch == 0) reporter_.print(*simulation_, seconds_);
      const BigInt stretch = std::min(every_.value_or(total_) - into_stretch, total_ - done());
      const double before = share_of(done() - resumed_at);
      const double span = share_of(stretch);
      const auto progress = [&](double part) { return bar.update(before + part * span); };
      advance(stretch, progress);
      verify(progress);
    }
    verify(bar.callback());
  }

  void advance(const BigInt& generations, const Progress& progress) {
    if (!progress(0)) throw Interrupted();
    const auto start = std::chrono::steady_clock::now();
    if (checkpoint_) {
      checkpoint_->advance(*simulation_, generations, progress);
    } else {
      simulation_->advance(generations, progress);
    }
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  void verify(const Progress& progress) {
    if (!twin_) return;
    twin_->advance(simulation_->generation() - twin_->generation(), progress);
    if (twin_->pattern() == simulation_->pattern()) return;
    throw Error(fmt::format(
        "--verify failed: the {} and reference engines differ at generation {}; please report it",
        name_of(simulation_->engine()), simulation_->generation().to_string()));
  }

  /// Says how far an unfinished run came, and keeps that generation if there is a file for it.
  void keep_progress() {
    const std::string stop = "stopped at generation " + simulation_->generation().to_string();
    try {
      if (checkpoint_) {
        // The outputs stay as they are: one of them may be the input that the next run needs.
        checkpoint_->save(*simulation_);
        note(fmt::format("{}, which is saved in {}; the same command resumes", stop,
                         *checkpoint_file_));
      } else {
        const auto file = reporter_.save(*simulation_);
        note(file ? fmt::format("{}, which is saved in {}", stop, *file) : stop);
      }
    } catch (const Error& error) {
      note(fmt::format("{}, which could not be saved: {}", stop, error.what()));
    }
  }

  const Arguments& arguments_;
  BigInt start_;
  BigInt total_;
  std::optional<BigInt> every_;
  Reporter reporter_;
  std::optional<std::string> checkpoint_file_;
  std::optional<life::Checkpoint> checkpoint_;
  std::optional<life::Document> unsettled_;  // The start, until its lifespan is known.
  std::optional<life::Simulation> simulation_;
  std::optional<life::Simulation> twin_;
  double seconds_ = 0;
};

Exit run_life(const Arguments& arguments) {
  // Reading may be slow, so the options are checked first.
  std::ignore = arguments.big_count("--generations");
  std::ignore = simulation_options(arguments);
  if (arguments.big_count("--every") == 0) throw InputError("--every: must be 1 or more");
  LifeRun run(arguments, open_pattern(arguments));
  return run.run();
}

}  // namespace

Command life_run_command() {
  std::vector<Parameter> parameters = pattern_parameters();
  parameters.insert(
      parameters.begin() + 1,
      {
          {"-g,--generations N", "How far to advance: 1000, 1e6, 2^100 (default 1; 0 converts)"},
          {"-o,--output FILE", "Write the result here, in the format of the extension"},
          {"--format NAME",
           "rle, mc, cells, life105, life106, mcl, json, matrix, csv, tsv, pbm, png or zip"},
          {"--json", "Print the generation, the population and the bounds, not the cells"},
          {"--every N", "Print a result at the start, every N generations and at the end"},
          {"--series FILE", "With --every, write the populations as .csv or plot them as .svg"},
          {"--until-stable", "Stop where the pattern dies or stabilises; -g is then the most"},
          {"--seconds N", "With --until-stable, give up after this long (default 10)"},
          {"--checkpoint FILE",
           "Save the run here as it goes and when stopped, and resume from it"},
          {"--checkpoint-every SECONDS", "How often to save it (default 30)"},
          {"--verify", "Check the result against the reference engine, which is slow"},
      });
  return {"run",
          "Advance a pattern and print or save the result",
          std::move(parameters),
          {"gladder life run '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'",
           "gladder life run gosper-gun -g 2^100 --json",
           "gladder life run soup:1024x1024 --edges torus --rule HighLife -g 1e4 -o soup.rle"},
          run_life};
}

}  // namespace gladder::cli
