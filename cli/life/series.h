#pragma once

#include <optional>

#include "command.h"
#include "gladder/life/run.h"
#include "output.h"

namespace gladder::cli {

/// The populations that `life run --series FILE` writes, as CSV or as an SVG plot.
class Series {
 public:
  /// Throws now, before the long work, if the file could not be written.
  explicit Series(const Arguments& arguments);

  /// Ignores a generation that it has just been given.
  void add(const life::PopulationSample& sample);
  void commit();

  [[nodiscard]] bool is_file() const { return is_file_; }

 private:
  bool is_file_;
  std::optional<Output> output_;
  std::optional<BigInt> last_generation_;
  std::optional<life::PopulationSeries> plotted_;
};

}  // namespace gladder::cli
