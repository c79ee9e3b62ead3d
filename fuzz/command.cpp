// What the command itself parses: a number, a size or a soup's shape on one line, or else the
// judge's input for the Grid Game.

#include <cstdio>
#include <iostream>
#include <sstream>

#include "gladder/life/document.h"
#include "harness.h"
#include "life/commands.h"
#include "life/options.h"
#include "rule/scanner.h"
#include "targets.h"

namespace gladder::fuzz {
namespace {

void try_argument(const std::string& text) {
  cli::Arguments arguments;
  arguments.add("--memory", {text});
  if (const auto bytes = unless_refused([&] { return cli::memory_option(arguments); })) {
    require(*bytes >= 1 << 20, "a size is 1M or more");
  }
  const auto number = unless_refused([&] { return cli::parse_number("N", text); });
  if (number && number->bit_width() < 100'000) {
    require(BigInt::parse(number->to_string()) == *number, "the number comes back");
  }
  if (const auto plain = life::whole_number(text)) require(number == *plain, "digits are read");

  // A soup that is large, but not so large that it is refused, would only take time.
  const auto takes_time = [](std::string_view side) {
    return life::whole_number(side) > 999 && life::whole_number(side) < 1'000'000'000'000;
  };
  const std::string shape = text.substr(0, text.find(':'));
  if (std::ranges::none_of(life::split(shape, "xX×"), takes_time)) {
    std::ignore = unless_refused([&] { return life::open_document("soup:" + text); });
  }
}

/// A board of more than a few cells can take any time to repeat.
bool may_run_long(const std::vector<std::string_view>& words) {
  return words.size() > 30 && std::ranges::any_of(words, [](std::string_view word) {
           return word.size() > 3 && word.find_first_of("0123456789") != word.npos;
         });
}

void try_grid_game(std::string_view input) {
  const std::string plain = replaced(input, '\0', "");
  if (may_run_long(life::split(plain, " \t\r\n"))) return;
  // The command may read the descriptor or the stream.
  const MemoryFile file(input);
  require(std::freopen(file.path().c_str(), "r", stdin) != nullptr, "the input becomes stdin");
  std::ostringstream out;
  std::streambuf* const usual = std::cout.rdbuf(out.rdbuf());
  const auto exit = unless_refused([] { return cli::life_grid_game_command().run({}); });
  std::cout.rdbuf(usual);
  require(exit || out.str().empty(), "a refusal prints no board");
  require(out.str().find_first_not_of("01 \n") == std::string::npos, "a board is 0s and 1s");
}

}  // namespace

void fuzz_command(std::string_view input) {
  if (input.find_first_of({"\n\0", 2}) == input.npos) return try_argument(std::string(input));
  try_grid_game(input);
}

}  // namespace gladder::fuzz
