#include "rule/square.h"

#include <fmt/format.h>

#include "rule/life_like/life_like.h"
#include "rule/map/map.h"
#include "rule/wolfram/wolfram.h"

namespace gladder::life {
namespace {

std::string spell_as_map(const SquareTable& lives, int states) {
  if (states == 2) return spell_map(lives);
  return fmt::format("{}/{}", spell_map_on(lives, smallest_neighbourhood(lives)), states);
}

std::string spell_square_rule(const SquareTable& lives, int states,
                              const std::optional<CountLists>& lists) {
  if (lists) {
    return states == 2
               ? lists->spelling()
               : fmt::format("{}/{}/{}{}", lists->survival, lists->birth, states, lists->suffix);
  }
  return spell_as_map(lives, states);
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
  // The table of W0 has a name of its own, B/S012345678.
  if (const auto number = states == 2 ? wolfram_number_of(lives) : std::nullopt; number > 0U) {
    // On a single row the W would be read as another rule, so files keep the table.
    return {.name = fmt::format("W{}", *number),
            .transition = SquareTransition{lives},
            .name_in_files = spell_map(lives)};
  }
  const auto lists = count_lists_of(lives);
  RuleDefinition rule{spell_square_rule(lives, states, lists), SquareTransition{lives, states}};
  if (lists && lists->has_hexagonal_letters()) rule.name_in_files = spell_as_map(lives, states);
  return rule;
}

}  // namespace gladder::life
