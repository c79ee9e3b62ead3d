#include "csv_row.h"

#include <csv.h>

#include <new>

namespace gladder {

CsvRow::CsvRow() : parser_(std::make_unique<csv_parser>()) { csv_init(parser_.get(), 0); }

CsvRow::~CsvRow() { csv_free(parser_.get()); }

std::vector<std::string_view>& CsvRow::split(std::string_view line, char separator) {
  // With room made first the callback cannot throw through C, and the cells' text does not move.
  text_.clear();
  text_.reserve(line.size() + 1);
  cells_.clear();
  cells_.reserve(line.size() + 1);
  const auto add_cell = [](void* cell, std::size_t size, void* self) {
    CsvRow& row = *static_cast<CsvRow*>(self);
    row.cells_.emplace_back(row.text_.data() + row.text_.size(), size);
    row.text_.append(static_cast<const char*>(cell), size);
  };

  csv_parser* const parser = parser_.get();
  csv_set_delim(parser, separator);
  csv_set_blk_size(parser, line.size() + 1);
  // libcsv has one delimiter, but ends a cell at the end of a row too.
  const auto is_tab = [](unsigned char c) -> int { return c == '\t'; };
  const auto is_nothing = [](unsigned char) { return 0; };
  csv_set_term_func(parser, separator == ' ' ? +is_tab : nullptr);
  csv_set_space_func(parser, separator == ' ' ? +is_nothing : nullptr);
  // It is lenient about quotes, so only memory can fail it.
  if (csv_parse(parser, line.data(), line.size(), add_cell, nullptr, this) != line.size()) {
    throw std::bad_alloc();
  }
  csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool is_closed = csv_fini(parser, add_cell, nullptr, this) == 0;
  csv_set_opts(parser, 0);
  if (!is_closed) {
    // A cell whose quote does not close keeps that quote, so that it cannot pass for a whole one.
    csv_fini(parser, add_cell, nullptr, this);
    const std::size_t start = text_.size() - cells_.back().size();
    cells_.back() = std::string_view(text_.insert(start, 1, '"')).substr(start);
  }
  return cells_;
}

std::string csv_cell(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string cell(2 * text.size() + 2, '\0');
  cell.resize(csv_write(cell.data(), cell.size(), text.data(), text.size()));
  return cell;
}

}  // namespace gladder
