#include <fmt/core.h>

#include <chrono>

#include "gladder/error.h"
#include "life/commands.h"
#include "life/info.h"
#include "life/options.h"
#include "life/reporter.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

/// A simulation with its clock, its progress bar and, for --verify, its slow twin.
class LifeRun {
 public:
  LifeRun(life::Document document, const life::SimulationOptions& options, BigInt total,
          bool verifies)
      : total_(std::move(total)),
        simulation_(verifies ? document.pattern : std::move(document.pattern), document.rule,
                    document.topology, options) {
    if (!verifies) return;
    twin_.emplace(std::move(document.pattern), document.rule, document.topology,
                  life::SimulationOptions{.engine = life::Engine::reference});
  }

  [[nodiscard]] const life::Simulation& simulation() const { return simulation_; }
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] BigInt remaining() const { return total_ - done_; }

  void advance(const BigInt& generations) {
    // Scaled as integers, because a double cannot hold every count.
    const auto share_of_total = [&](const BigInt& part) {
      constexpr int kScale = 1 << 30;
      return (part * kScale / total_).to_double() / kScale;
    };
    const double before = share_of_total(done_);
    const double span = share_of_total(generations);
    const auto progress = [&](double done) { return bar_.update(before + done * span); };
    if (!progress(0)) throw Interrupted();
    const auto start = std::chrono::steady_clock::now();
    simulation_.advance(generations, progress);
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    done_ += generations;
    if (!twin_) return;
    twin_->advance(generations, progress);
    if (twin_->pattern() != simulation_.pattern()) {
      throw Error(fmt::format(
          "--verify failed: the {} and reference engines differ at generation {}; please report it",
          name_of(simulation_.engine()), simulation_.generation().to_string()));
    }
  }

 private:
  BigInt total_;
  BigInt done_;
  double seconds_ = 0;
  life::Simulation simulation_;
  std::optional<life::Simulation> twin_;
  ProgressBar bar_{"Running"};
};

/// Says how far an unfinished run came, and keeps that generation if there is a file for it.
void report_early_stop(const LifeRun& run, Reporter& reporter) {
  const std::string stop = "stopped at generation " + run.simulation().generation().to_string();
  try {
    const auto file = reporter.save(run.simulation());
    note(file ? fmt::format("{}, which is saved in {}", stop, *file) : stop);
  } catch (const Error& error) {
    note(fmt::format("{}, which could not be saved: {}", stop, error.what()));
  }
}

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

Exit run_life(const Arguments& arguments) {
  BigInt generations = arguments.big_count("--generations").value_or(1);
  const auto every = arguments.big_count("--every");
  if (every == 0) throw InputError("--every: must be 1 or more");
  const life::SimulationOptions options = simulation_options(arguments);

  life::Document document = open_pattern(arguments);
  Reporter reporter(arguments, document, generations > 0);
  if (arguments.has("--until-stable")) {
    std::optional<std::int64_t> lifespan;
    try {
      lifespan = generations_until_stable(document, arguments);
    } catch (const Interrupted&) {
      // The search runs on copies, so the pattern itself has not moved.
      report_early_stop(LifeRun(std::move(document), options, 0, false), reporter);
      throw;
    }
    if (!lifespan) return Exit::kNone;
    generations = *lifespan;
  }
  LifeRun run(std::move(document), options, generations, arguments.has("--verify"));
  while (run.remaining() > 0) {
    if (every) reporter.print(run.simulation(), run.seconds());
    try {
      run.advance(std::min(every.value_or(generations), run.remaining()));
    } catch (const Interrupted&) {
      report_early_stop(run, reporter);
      throw;
    } catch (const LimitError&) {
      report_early_stop(run, reporter);
      throw;
    }
  }
  reporter.save(run.simulation());
  reporter.print(run.simulation(), run.seconds());
  if (arguments.has("--verify")) note("verified: the reference engine gives the same cells");
  return Exit::kAnswer;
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
