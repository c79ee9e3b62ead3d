#pragma once

// A subcommand is plain data and one function. Only command_line.cpp knows the parser.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/big_int.h"
#include "gladder/memory_budget.h"

namespace gladder::cli {

/// How a command ends, unless it throws.
enum class Exit { kAnswer = 0, kNone = 1, kError = 2 };

/// Something that the user may type after a subcommand's name.
struct Parameter {
  /// As a usage line shows it: "PATTERN", "[PATTERN]" and "WORD..." are positional, "--json" is a
  /// flag, and "-o,--output FILE" is an option with a value.
  std::string usage;
  std::string help;
  /// An option that stands in for this positional parameter, which is then not allowed.
  std::string replaced_by = {};
};

/// A whole number in any of its spellings. Throws InputError, naming the parameter.
[[nodiscard]] BigInt parse_number(std::string_view name, std::string_view text);

/// What the user typed, by the parameter's last name: "PATTERN", "WORD", "--json", "--output".
/// Values arrive unchecked; the accessors that convert them throw InputError.
class Arguments {
 public:
  void add(const std::string& name, std::vector<std::string> values);

  [[nodiscard]] bool has(std::string_view name) const;
  /// The last value given, if any.
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// All values given, in order.
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  /// A whole number of any size that is not negative, such as "1,000", "1e6" or "2^100".
  [[nodiscard]] std::optional<BigInt> big_count(std::string_view name) const;
  /// A whole number from `least` to `most`, in the same spellings.
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                                    std::int64_t most = INT64_MAX) const;
  /// A time that is not negative, such as "30", "0.8" or "1e3".
  [[nodiscard]] std::optional<double> seconds(std::string_view name) const;

  /// The budget of the whole command, once `job_context` has made it.
  mutable std::optional<MemoryBudget> memory;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

[[nodiscard]] std::string in_lower_case(std::string text);

struct Command {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  /// Whole command lines, shown at the end of the help.
  std::vector<std::string> examples;
  Exit (*run)(const Arguments&) = nullptr;
  /// Instead of `run`: those that the next word chooses from.
  std::vector<Command> subcommands = {};
};

/// "life" or "ladder". Its commands are described only if the command line names it.
struct CommandGroup {
  std::string name;
  std::string summary;
  std::string example;
  void (*add_commands)(std::vector<Command>&) = nullptr;
};

void add_life_commands(std::vector<Command>& commands);
void add_ladder_commands(std::vector<Command>& commands);
[[nodiscard]] Command serve_command();

/// Parses the command line and runs the command that it names, or prints help or the version.
/// `commands` are those outside any group.
Exit run_command_line(const std::vector<CommandGroup>& groups, std::vector<Command> commands,
                      int argc, const char* const* argv);

}  // namespace gladder::cli
