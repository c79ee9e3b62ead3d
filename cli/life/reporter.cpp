#include "life/reporter.h"

#include <fmt/format.h>

#include <iostream>
#include <utility>

#include "gladder/error.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

using life::Format;

bool is_binary(Format format) { return format == Format::png || format == Format::zip; }

/// The input's format, unless that cannot show the result here.
Format format_for_stdout(const life::Document& document) {
  const Format format = document.format;
  if (format == Format::png && is_terminal(Stream::kOut)) return Format::matrix;
  if (document.rule.states() == 2) return format;
  if (format == Format::pbm || format == Format::png) return Format::matrix;
  const bool has_two_states =
      format == Format::plaintext || format == Format::life_105 || format == Format::life_106;
  return has_two_states ? Format::rle : format;
}

}  // namespace

Reporter::Reporter(const Arguments& arguments, life::Document document, bool will_change)
    : document_(std::move(document)), prints_json_(arguments.has("--json")) {
  const auto output = arguments.text("--output");
  const auto format = arguments.text("--format");
  const bool has_file = output && *output != "-";
  prints_cells_ = output ? !has_file : !prints_json_ && !arguments.has("--series");
  prints_figures_ =
      has_file && !prints_json_ && arguments.has("--every") && !arguments.has("--series");
  is_format_chosen_ = format || has_file;
  format_ = format     ? life::format_named(*format)
            : has_file ? life::format_for_file(*output)
                       : format_for_stdout(document_);

  if (has_file || prints_cells_) life::require_writable(document_, format_, will_change);
  if (prints_cells_ && is_binary(format_) && is_terminal(Stream::kOut)) {
    throw InputError(fmt::format("{} is not text; write it with -o FILE", name_of(format_)));
  }
  require_separate_files(arguments, {"--checkpoint", "--output", "--series"});
  if (has_file) file_.emplace(file_name_ = *output);
  if (arguments.has("--series")) series_.emplace(arguments);
  document_.pattern = {};
}

void Reporter::print(const life::Run& run) {
  const life::Simulation& simulation = run.simulation();
  erase_progress_bar();
  if (prints_cells_) {
    if (has_written_ && format_ != Format::json) std::cout << '\n';
    if (is_binary(format_)) {
      write(std::cout, simulation);
    } else {
      write_harmlessly(std::cout, [&](std::ostream& out) { write(out, simulation); });
    }
  }
  if (prints_json_) std::cout << run.fields().to_json() << '\n';
  if (prints_figures_) {
    std::cout << "generation " << simulation.generation() << ": population "
              << simulation.population() << '\n';
  }
  std::cout.flush();
}

std::optional<std::string> Reporter::save(const life::Simulation& simulation, bool must_finish) {
  // One file that fails must not cost the other.
  std::exception_ptr failure;
  try {
    if (series_) series_->add({simulation.generation(), simulation.population()});
    if (series_) series_->commit();
  } catch (const Error&) {
    failure = std::current_exception();
  }
  if (file_) {
    write(file_->stream(), simulation, [&, has_said = false](double /*done*/) mutable {
      if (!is_late_to_stop()) return true;
      if (must_finish && !std::exchange(has_said, true))
        note(fmt::format("saving {} first; Ctrl-C again gives that up", file_name_));
      return must_finish;
    });
    file_->commit();
  }
  if (failure) std::rethrow_exception(failure);
  return file_ ? std::optional(file_name_) : std::nullopt;
}

void Reporter::write(std::ostream& out, const life::Simulation& simulation, Progress progress) {
  const Context context{.memory = simulation.context().memory, .progress = std::move(progress)};
  life::Document result = document_;
  result.pattern = simulation.pattern();
  std::string lost;
  for (const life::Loss& loss : life::write_document_within(out, result, format_, context)) {
    // One who looks at a result knows the rule, the grid and the generation, but not the offset.
    if (loss.kind != life::Loss::Kind::position && (!is_format_chosen_ || has_written_)) continue;
    lost += (lost.empty() ? "" : ", ") + loss.description;
  }
  if (!lost.empty()) note(fmt::format("lost in the {} format: {}", name_of(format_), lost));
  has_written_ = true;
}

}  // namespace gladder::cli
