// The Grid Game as a judge gives it: the counts of rows and columns, the rows, k, and nine rules.

#include <fmt/format.h>

#include "gladder/big_int.h"
#include "gladder/classic.h"
#include "gladder/error.h"
#include "read_budget.h"
#include "rule/scanner.h"
#include "text_input.h"

namespace gladder {
namespace {

/// The words of a text, each with its line.
class JudgeInput {
 public:
  JudgeInput(std::string text, std::string_view name) : text_(std::move(text)), name_(name) {}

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
      fail(fmt::format("{} must be a whole number, not '{}'", what, excerpt(digits)));
    }
    fail(fmt::format("{} must be from 0 to 2^63 - 1, not {}", what, excerpt(digits)));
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

  [[noreturn]] void fail(std::string_view problem) const { fail_at(name_, line_, problem); }

 private:
  static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

  std::string text_;
  std::string_view name_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

std::vector<std::vector<int>> read_judge_grid(JudgeInput& input, ReadBudget& budget) {
  constexpr std::int64_t kMostEmptyRows = 1'000'000;
  const std::int64_t rows = input.count("the row count");
  const std::int64_t columns = input.count("the column count");
  if (columns == 0 && rows > kMostEmptyRows) input.fail("too many rows for a grid with no columns");
  std::vector<std::vector<int>> grid;
  while (std::ssize(grid) < rows) {
    budget.claim_append(grid);
    std::vector<int>& row = grid.emplace_back();
    if (columns == 0) continue;
    do {
      const std::string_view cell = input.word("the last row");
      if (cell != "0" && cell != "1") {
        input.fail(fmt::format("row {}, column {} is '{}'; a cell must be 0 or 1", grid.size(),
                               row.size() + 1, excerpt(cell)));
      }
      budget.claim_append(row);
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
    const std::string& rule =
        rules.emplace_back(life::lower_case(input.word(fmt::format("rule {} of 9", number))));
    if (rule != "alive" && rule != "dead") {
      input.fail(fmt::format("a rule is 'alive' or 'dead', not '{}'", excerpt(rule)));
    }
  }
  if (!input.at_end()) input.fail("there is more after the ninth rule");
  return rules;
}

}  // namespace

GridGame load_grid_game(const std::filesystem::path& path) {
  const std::string name = display_name(path);
  ReadBudget budget(name);
  JudgeInput input(read_text(path, budget), name);
  GridGame game;
  game.grid = read_judge_grid(input, budget);
  game.k = input.count("k, the number of steps,");
  game.rules = read_judge_rules(input);
  return game;
}

}  // namespace gladder
