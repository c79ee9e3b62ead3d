#pragma once

// The first lines of a list, cut into cells on trial, with their header found.

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lexicon/table_layout.h"

namespace gladder::ladder {

using Fields = std::vector<std::string>;
using TableRows = std::span<const Fields>;
using Sample = std::span<const std::string_view>;

inline constexpr std::size_t kMaxTitleLines = 8;

/// The sample as one separator cuts it.
struct Cut {
  TableLayout layout;
  std::vector<Fields> rows;
  Fields typical;
  std::size_t data_rows = 0;
  bool has_known_header = false;

  [[nodiscard]] TableRows body() const { return TableRows(rows).subspan(layout.heading_lines); }
  [[nodiscard]] std::string_view title(std::size_t column) const {
    return column < layout.header.size() ? std::string_view(layout.header[column]) : "";
  }
};

/// `sample` is not empty.
[[nodiscard]] Cut cut_sample(Sample sample, char separator);

template <class Test>
bool most_cells(TableRows rows, std::size_t column, Test test) {
  const auto passes = [&](const Fields& row) { return column < row.size() && test(row[column]); };
  return 2 * std::ranges::count_if(rows, passes) > std::ssize(rows);
}

/// Whether the rows are numbered `first`, `first` + 1 and so on.
[[nodiscard]] bool is_numbered(TableRows rows, double first);

}  // namespace gladder::ladder
