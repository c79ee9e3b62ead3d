#include "life/series.h"

#include <fmt/format.h>

#include <utility>

#include "gladder/error.h"
#include "life/options.h"
#include "life/picture_options.h"

namespace gladder::cli {

Series::Series(const Arguments& arguments) {
  const std::string name = *arguments.text("--series");
  if (extension_of(name) == "svg") plotted_.emplace(job_context(arguments).memory);
  is_file_ = name != "-";
  if (!arguments.has("--every")) throw InputError("--series: say how often, as with --every 1");
  if (!plotted_ && name != "-" && extension_of(name) != "csv") {
    throw InputError(fmt::format("--series: '{}' is not FILE.csv, FILE.svg or -", name));
  }
  if (name == arguments.text("--output") || (name == "-" && arguments.has("--json"))) {
    throw InputError("--series: another result goes to the same place; name a file of its own");
  }
  output_.emplace(name);
}

void Series::add(const life::PopulationSample& sample) {
  const std::optional<BigInt> previous = std::exchange(last_generation_, sample.generation);
  if (previous == sample.generation) return;
  if (plotted_) return plotted_->add(sample);
  if (!previous) output_->stream() << "generation,population\n";
  output_->stream() << sample.generation << ',' << sample.population << '\n';
}

void Series::commit() {
  if (plotted_) life::render_population_plot(output_->stream(), plotted_->samples());
  output_->commit();
}

}  // namespace gladder::cli
