#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "command.h"
#include "gladder/error.h"
#include "gladder/output_file.h"
#include "gladder/record.h"
#include "harmless.h"

namespace gladder::cli {

enum class Stream { kIn = 0, kOut = 1, kError = 2 };

[[nodiscard]] bool is_terminal(Stream stream);

/// Whether stdout is a terminal whose user has not turned colour off.
[[nodiscard]] bool wants_colour();

/// Prints "gladder: message" on stderr, with any control codes made harmless.
void note(std::string_view message);

/// The message of an error, with the option that its remedy asks for.
[[nodiscard]] std::string explain(const Error& error);

/// Prints a line for each field, with its name in a column of this width.
void print_table(const Record& record, int width);

/// Throws InputError if two of these options name one file, however they spell it.
void require_separate_files(const Arguments& arguments, const std::vector<std::string>& options);

/// Where a result goes: stdout for "-", and otherwise a file that appears on `commit`.
class Output {
 public:
  explicit Output(const std::string& name);

  [[nodiscard]] std::ostream& stream();
  void commit();

 private:
  std::optional<OutputFile> file_;
};

}  // namespace gladder::cli
