#include "life/series.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "life/picture_options.h"

namespace gladder::cli {

Series::Series(const Arguments& arguments) {
  const std::string name = *arguments.text("--series");
  is_plot_ = extension_of(name) == "svg";
  is_file_ = name != "-";
  if (!arguments.has("--every")) throw InputError("--series: say how often, as with --every 1");
  if (!is_plot_ && name != "-" && extension_of(name) != "csv") {
    throw InputError(fmt::format("--series: '{}' is not FILE.csv, FILE.svg or -", name));
  }
  if (name == arguments.text("--output") || (name == "-" && arguments.has("--json"))) {
    throw InputError("--series: another result goes to the same place; name a file of its own");
  }
  output_.emplace(name);
}

void Series::add(const life::PopulationSample& sample) {
  if (!samples_.empty() && samples_.back().generation == sample.generation) return;
  if (!is_plot_) {
    if (samples_.empty()) output_->stream() << "generation,population\n";
    output_->stream() << sample.generation << ',' << sample.population << '\n';
    samples_.clear();
  }
  samples_.push_back(sample);
}

void Series::commit() {
  if (is_plot_) life::render_population_plot(output_->stream(), samples_);
  output_->commit();
}

}  // namespace gladder::cli
