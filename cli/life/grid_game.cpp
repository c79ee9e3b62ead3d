#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>

#include "gladder/classic.h"
#include "gladder/error.h"
#include "life/commands.h"
#include "output.h"

namespace gladder::cli {
namespace {

/// The words on stdin, each with its line.
class JudgeInput {
 public:
  JudgeInput() {
    constexpr std::size_t kMostBytes = std::size_t{1} << 28;
    std::string block(1 << 16, '\0');
    while (const std::streamsize count = std::cin.rdbuf()->sgetn(block.data(), std::ssize(block))) {
      if (text_.size() + count > kMostBytes) {
        throw LimitError(
            "stdin: a grid game has at most 256 MiB; for more, use `gladder life run`");
      }
      text_.append(block, 0, count);
    }
    // All valid input is ASCII, so dropping marks and NULs is enough to read UTF-16 too.
    std::erase(text_, '\0');
    for (const std::string_view mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
      if (text_.starts_with(mark)) text_.erase(0, mark.size());
    }
  }

  std::string_view word(std::string_view what) {
    if (at_end()) fail(fmt::format("the input ends before {}", what));
    const std::size_t start = at_;
    while (at_ < text_.size() && !is_blank(text_[at_])) ++at_;
    return std::string_view(text_).substr(start, at_ - start);
  }

  std::int64_t count(std::string_view what) {
    const std::string_view digits = word(what);
    try {
      if (const auto value = BigInt::parse(digits).to_int64(); value >= 0) return *value;
    } catch (const InputError&) {
      fail(fmt::format("{} must be a whole number, not '{:.40}'", what, digits));
    }
    fail(fmt::format("{} must be from 0 to 2^63 - 1, not {:.40}", what, digits));
  }

  bool at_line_end() {
    while (text_[at_] == ' ' || text_[at_] == '\t') ++at_;
    return at_ == text_.size() || is_blank(text_[at_]);
  }

  bool at_end() {
    for (; at_ < text_.size() && is_blank(text_[at_]); ++at_) {
      if (text_[at_] == '\n' || (text_[at_] == '\r' && text_[at_ + 1] != '\n')) ++line_;
    }
    return at_ == text_.size();
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("stdin:{}: {}", line_, problem));
  }

 private:
  static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

  std::string text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

std::vector<std::vector<int>> read_judge_grid(JudgeInput& input) {
  constexpr std::int64_t kMostEmptyRows = 1'000'000;
  const std::int64_t rows = input.count("the row count");
  const std::int64_t columns = input.count("the column count");
  if (columns == 0 && rows > kMostEmptyRows) input.fail("too many rows for a grid with no columns");
  std::vector<std::vector<int>> grid;
  while (std::ssize(grid) < rows) {
    std::vector<int>& row = grid.emplace_back();
    if (columns == 0) continue;
    do {
      const std::string_view cell = input.word("the last row");
      if (cell != "0" && cell != "1") {
        input.fail(fmt::format("row {}, column {} is '{:.40}'; a cell must be 0 or 1", grid.size(),
                               row.size() + 1, cell));
      }
      row.push_back(cell[0] - '0');
    } while (!input.at_line_end());
    if (std::ssize(row) != columns) {
      input.fail(fmt::format("row {} has {} cells, but the column count is {}", grid.size(),
                             row.size(), columns));
    }
  }
  return grid;
}

std::vector<std::string> read_judge_rules(JudgeInput& input) {
  constexpr int kRules = 9;
  if (const std::int64_t count = input.count("the rule count"); count != kRules) {
    input.fail(fmt::format("there must be 9 rules, for 0 to 8 live neighbours, not {}", count));
  }
  std::vector<std::string> rules;
  for (int number = 1; number <= kRules; ++number) {
    std::string& rule = rules.emplace_back(input.word(fmt::format("rule {} of 9", number)));
    for (char& c : rule) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (rule != "alive" && rule != "dead") {
      input.fail(fmt::format("a rule is 'alive' or 'dead', not '{:.40}'", rule));
    }
  }
  if (!input.at_end()) input.fail("there is more after the ninth rule");
  return rules;
}

Exit play_grid_game(const Arguments&) {
  JudgeInput input;
  const auto grid = read_judge_grid(input);
  const std::int64_t steps = input.count("k, the number of steps,");
  const auto rules = read_judge_rules(input);

  const char* const path = std::getenv("OUTPUT_PATH");
  Output output(path != nullptr && *path != '\0' ? path : "-");
  std::string line;
  for (const std::vector<int>& row : grid_game(grid, steps, rules)) {
    line.assign(std::max<std::size_t>(2 * row.size(), 1), ' ');
    for (std::size_t x = 0; x < row.size(); ++x) line[2 * x] = static_cast<char>('0' + row[x]);
    line.back() = '\n';
    output.stream() << line;
  }
  output.commit();
  return Exit::kAnswer;
}

}  // namespace

Command life_grid_game_command() {
  return {"grid-game",
          "Solve the Grid Game on stdin; the result goes to $OUTPUT_PATH, or else to stdout",
          {},
          {"printf '%s\\n' 2 2 '0 1' '1 0' 1 9 dead alive dead dead dead dead dead dead dead | "
           "gladder life grid-game"},
          play_grid_game};
}

}  // namespace gladder::cli
