#include "rule/square.h"

#include <fmt/format.h>

#include "rule/life_like/life_like.h"
#include "rule/map/map.h"
#include "rule/wolfram/wolfram.h"

namespace gladder::life {
namespace {

std::string spell_square_rule(const SquareTable& lives, int states) {
  if (const auto lists = count_lists_of(lives)) {
    return states == 2
               ? fmt::format("B{}/S{}{}", lists->birth, lists->survival, lists->suffix)
               : fmt::format("{}/{}/{}{}", lists->survival, lists->birth, states, lists->suffix);
  }
  if (states > 2) return fmt::format("{}/{}", spell_map(lives), states);
  if (const auto number = wolfram_number_of(lives)) return fmt::format("W{}", *number);
  return spell_map(lives);
}

}  // namespace

bool depends_only_on(const SquareTable& lives, unsigned cells) {
  for (unsigned index = 0; index < lives.size(); ++index) {
    if (lives[index] != lives[index & (cells | kCentreCell)]) return false;
  }
  return true;
}

unsigned smallest_neighbourhood(const SquareTable& lives) {
  if (depends_only_on(lives, kVonNeumannCells)) return kVonNeumannCells;
  return depends_only_on(lives, kHexagonalCells) ? kHexagonalCells : kMooreCells;
}

RuleDefinition define_square_rule(const SquareTable& lives, int states) {
  return {spell_square_rule(lives, states), SquareTransition{lives, states}};
}

}  // namespace gladder::life
