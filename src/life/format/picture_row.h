#pragma once

// The rows of a text picture, as plaintext, dbLife, Life 1.05 and Xlife have them.

#include <optional>
#include <string>
#include <vector>

#include "format/run_tally.h"
#include "pattern/builder.h"
#include "text_input.h"

namespace gladder::life {

/// Reads rows such as "..O.*", in which a count repeats a cell. In a picture that has '.' for dead
/// cells, blanks before a row are indentation. In one that has not, they are the dead cells.
class PictureRows {
 public:
  /// `start` is at the top of the text.
  explicit PictureRows(const LineReader& start) : start_(start) {}

  /// Paints the current line of `lines`, which is `line` with all its blanks. Returns its width.
  std::int64_t paint(Canvas& canvas, Position start, std::string_view line,
                     const LineReader& lines);
  /// Adds a note if blanks were dropped that may have been meant as cells.
  void add_notes(std::vector<std::string>& notes) const;

 private:
  void survey();
  std::string_view without_margin(std::string_view line, const LineReader& lines);

  LineReader start_;
  RunTally tally_;
  bool is_surveyed_ = false;
  /// Where blanks are cells: how many characters of each row are not part of the picture.
  std::optional<std::size_t> margin_;
  /// Where they are not: the indentation of the rows so far, and the first line with another.
  std::optional<std::size_t> indentation_;
  std::size_t uneven_line_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace gladder::life
