#pragma once

#include <charconv>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "gladder/error.h"

namespace gladder {

class ReadBudget;

/// The name of a file as messages give it: "stdin" for "-".
[[nodiscard]] std::string display_name(const std::filesystem::path& path);

// The next five claim their result from the budget, and release the bytes that it replaces.

/// Reads all bytes of a file, or of stdin for "-". Throws FileError.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, ReadBudget& budget);

/// Inflates `bytes` if they are gzip, and otherwise returns them as they are.
/// Throws InputError if the stream is damaged, LimitError if it inflates beyond reason.
[[nodiscard]] std::string gunzip_if_needed(std::string bytes, ReadBudget& budget);

/// Turns UTF-8, UTF-16 or Windows-1252 (Latin-1) into UTF-8 without a byte order mark.
/// Throws InputError, with the line, if the bytes are not text.
[[nodiscard]] std::string decode_text(std::string bytes, ReadBudget& budget);

/// The same from an encoding that iconv knows. An empty name stands for checked UTF-8. An error
/// offers naming another encoding.
[[nodiscard]] std::string decode_text_from(std::string bytes, const std::string& encoding,
                                           ReadBudget& budget);

/// The text of a file that may be compressed.
[[nodiscard]] std::string read_text(const std::filesystem::path& path, ReadBudget& budget);

/// The encoding that `decode_text` assumes. Empty if the bytes are valid UTF-8 as they stand, and
/// "UTF-8" if they mostly are.
[[nodiscard]] std::string assumed_encoding(std::string_view bytes);

/// Whether an encoding that `assumed_encoding` gave is UTF-16 or UTF-32.
[[nodiscard]] bool is_wide_encoding(std::string_view assumed);

[[nodiscard]] std::string_view without_byte_order_marks(std::string_view text);

inline constexpr char kEndOfFileInDos = '\x1A';

/// A control code other than tab, line feed, vertical tab, form feed and carriage return.
[[nodiscard]] inline bool is_binary(unsigned char byte) {
  return byte < ' ' && (byte < '\t' || byte > '\r');
}

/// Makes a piece of input fit to quote in a message: short, and free of control codes.
[[nodiscard]] std::string excerpt(std::string_view text);

/// Removes blanks and tabs from both ends.
[[nodiscard]] std::string_view trim(std::string_view text);

/// The number that all of `text` spells, or nullopt if it is none or does not fit.
template <class Number>
[[nodiscard]] std::optional<Number> spelled_number(std::string_view text) {
  Number number = 0;
  const auto [stop, status] = std::from_chars(text.begin(), text.end(), number);
  return status == std::errc() && stop == text.end() ? std::optional(number) : std::nullopt;
}

/// The number of the line, from 1, that holds the character after `text`.
[[nodiscard]] std::size_t line_after(std::string_view text);

/// Throws InputError with the message "name:line: problem".
[[noreturn]] void fail_at(std::string_view name, std::size_t line, std::string_view problem,
                          Remedy remedy = Remedy::none);

/// Walks through text whose lines end in LF, CRLF or CR. The text must outlive it.
class LineReader {
 public:
  /// For an input: reading it can be stopped, and a very long line must fit the budget.
  LineReader(std::string_view text, ReadBudget& budget);
  /// For a glance at a text that is held already.
  LineReader(std::string_view text, std::string_view name) : rest_(text), name_(name) {}

  /// The next line without its line end, or nullopt after the last. Throws LimitError if it is too
  /// long to be split into fields.
  [[nodiscard]] std::optional<std::string_view> next();
  /// For a reader that neither splits nor copies the line, or that first calls
  /// `require_within_limit`.
  [[nodiscard]] std::optional<std::string_view> next_of_any_length();
  /// The same in two steps, for a reader that may leave the line. Empty after the last.
  [[nodiscard]] std::string_view peek() const;
  void pass(std::string_view peeked);
  void require_within_limit(std::string_view line) const;
  /// Takes the next part of a text that comes in whole lines, which keep their numbers.
  void go_on_with(std::string_view text) { rest_ = text; }
  /// Only of a reader that was given one.
  [[nodiscard]] ReadBudget& budget() const { return *budget_; }
  /// The number of the line last returned, from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  /// All that `next` has not yet returned.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// Throws InputError for the line last returned.
  [[noreturn]] void fail(std::string_view problem) const { fail_at(name_, line_, problem); }
  /// The same with LimitError.
  [[noreturn]] void refuse(std::string_view problem) const;

 private:
  std::string_view rest_;
  std::string_view name_;
  ReadBudget* budget_ = nullptr;
  std::size_t line_ = 0;
};

}  // namespace gladder
