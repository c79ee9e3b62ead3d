#pragma once

#include <optional>
#include <string_view>

namespace gladder::ladder {

/// Whether `cell` is a number in some country's spelling: "9120", "9,120", "1.234,5", "3e-7", "2%".
[[nodiscard]] bool looks_numeric(std::string_view cell);

/// Reads the numbers of one column. "1.234" alone could be either of two; its neighbours tell.
class FrequencyColumn {
 public:
  /// Show it every numeric cell before asking for any value.
  void observe(std::string_view cell);
  /// Nullopt unless `cell` is a finite number.
  [[nodiscard]] std::optional<double> value(std::string_view cell) const;

 private:
  char decimal_mark_ = 0;  // The first mark seen where it could not separate thousands.
};

}  // namespace gladder::ladder
