#include "rule/wolfram/wolfram.h"

#include <fmt/format.h>

#include "rule/map/map.h"
#include "rule/row_rule.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr int kRowAboveShift = 6;
constexpr int kOwnRowShift = 3;

SquareTable drawn_table(unsigned number) {
  SquareTable lives;
  for (unsigned index = 0; index < lives.size(); ++index) {
    lives[index] = (index & kCentreCell) != 0 || ((number >> (index >> kRowAboveShift)) & 1) != 0;
  }
  return lives;
}

SquareTable table_in_place(unsigned number) {
  SquareTable lives;
  for (unsigned index = 0; index < lives.size(); ++index) {
    lives[index] = ((number >> ((index >> kOwnRowShift) & 7)) & 1) != 0;
  }
  return lives;
}

/// What the table makes of one row of three, with the others dead, as an even rule's number.
unsigned number_in_row(const SquareTable& lives, int shift) {
  unsigned number = 0;
  for (unsigned row = 1; row < 8; ++row) {
    if (lives[row << shift]) number |= 1U << row;
  }
  return number;
}

RuleDefinition define_wolfram(unsigned number) {
  const std::string name = fmt::format("W{}", number);
  if (number % 2 != 0) {
    std::vector<bool> lives(8);
    for (unsigned row = 0; row < lives.size(); ++row) lives[row] = ((number >> row) & 1) != 0;
    return define_row_rule(name, row_with_table(1, lives));
  }
  RuleDefinition rule{name, SquareTransition{drawn_table(number)}};
  // Files get this name for a single row, where Golly would take the W for its drawn rule.
  const SquareTable in_place = table_in_place(number);
  rule.on_one_row = std::make_shared<const RuleDefinition>(
      RuleDefinition{spell_map(in_place), SquareTransition{in_place}});
  return rule;
}

}  // namespace

std::optional<RuleDefinition> parse_wolfram(std::string_view text) {
  Scanner scanner(text);
  const bool is_in_words = scanner.take("Rule");
  if (!is_in_words && !scanner.take("W")) return std::nullopt;
  const std::string_view digits = scanner.take_while(is_digit);
  if (digits.empty() || !scanner.done()) return std::nullopt;
  const int number = number_from(0, 255, "a Wolfram rule", digits);
  RuleDefinition rule = define_wolfram(number);
  rule.yields_to_file = is_in_words || number % 2 != 0;
  return rule;
}

std::optional<unsigned> wolfram_number_of(const SquareTable& lives) {
  const unsigned number = number_in_row(lives, kRowAboveShift);
  return drawn_table(number) == lives ? std::optional(number) : std::nullopt;
}

Rule as_wolfram_if_on_row(const Rule& rule, const Topology& grid) {
  const auto* const square = std::get_if<SquareTransition>(&RuleDefinition::of(rule).transition);
  if (grid.height() != 1 || square == nullptr) return rule;
  RuleDefinition wolfram = define_wolfram(number_in_row(square->lives, kOwnRowShift));
  return wolfram.on_one_row->name == rule.name() ? std::move(wolfram).to_rule() : rule;
}

}  // namespace gladder::life
