#pragma once

// The layout of an RLE text: where its comments, headers and patterns are, even if pasting has run
// its lines together.

#include <optional>
#include <string_view>
#include <vector>

#include "format/choice.h"
#include "text_input.h"

namespace gladder::life {

/// Gives the lines that a text had before it was pasted: trimmed, and without the empty ones.
class RleLines {
 public:
  explicit RleLines(const LineReader& lines);

  [[nodiscard]] std::optional<std::string_view> next();
  /// At the line of the text that holds the one last given.
  [[nodiscard]] const LineReader& reader() const { return lines_; }

 private:
  LineReader lines_;
  /// Whether a line may go on from comments to a header.
  bool is_run_together_;
  /// What is left of the text's current line, and the header within that, if it has been found.
  std::string_view rest_;
  const char* header_ = nullptr;
};

/// The stretch of an RLE text that one pattern takes, with its comments.
struct RleExtent {
  const char* begin;
  const char* end;
};

[[nodiscard]] RleExtent chosen_rle(const LineReader& lines, Choice& choice);

/// Splits a line that starts with a header into that and any cells after it.
[[nodiscard]] std::pair<std::string_view, std::string_view> split_rle_header(std::string_view line);

}  // namespace gladder::life
