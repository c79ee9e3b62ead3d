#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "inflater.h"
#include "input_file.h"
#include "text_input.h"

namespace gladder {

/// The lines of a file of any size, which may be gzipped. It holds a block at a time, so unlike a
/// `LineReader` it cannot look ahead. The bytes are not decoded.
class LineStream {
 public:
  LineStream(InputFile& file, ReadBudget& budget);
  /// For a text that is held already.
  explicit LineStream(const LineReader& lines) : lines_(lines) {}

  /// The first few kilobytes that a stream of `file` would give. None is taken from the file.
  [[nodiscard]] static std::string start_of(InputFile& file);

  /// Valid until the next call. Nullopt after the last. Throws InputError, with the line, where
  /// gzip data is damaged.
  [[nodiscard]] std::optional<std::string_view> next() {
    if (lines_.rest().empty() && file_ != nullptr) refill();
    return lines_.next();
  }
  [[nodiscard]] std::size_t line() const { return lines_.line(); }
  /// Throws InputError for the line last returned.
  [[noreturn]] void fail(std::string_view problem) const { lines_.fail(problem); }
  /// The same unless `part` of it is text in UTF-8. That costs too much to ask of every line.
  void require_text(std::string_view part) const;

 private:
  void refill();

  LineReader lines_;
  InputFile* file_ = nullptr;
  std::optional<Inflater> inflater_;
  std::string text_;
  std::size_t whole_lines_ = 0;  // The bytes of `text_` that `lines_` was given.
};

}  // namespace gladder
