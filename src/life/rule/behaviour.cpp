#include "rule/behaviour.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "rule/counting.h"
#include "rule/isometry.h"
#include "rule/square.h"
#include "rule/table_lookup.h"

namespace gladder::life {
namespace {

/// Whether `is_alike(dx, dy, image_dx, image_dy)` holds for every place within `reach`.
template <class IsAlike>
bool all_places(int reach, Isometry isometry, IsAlike is_alike) {
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      const auto [x, y] = image_of({dx, dy}, isometry);
      if (!is_alike(dx, dy, x, y)) return false;
    }
  }
  return true;
}

bool respects(const SquareTransition& rule, Isometry isometry) {
  for (unsigned square = 0; square < 512; ++square) {
    unsigned image = 0;
    all_places(1, isometry, [&](int dx, int dy, int x, int y) {
      if ((square & bit_of_cell(dx, dy)) != 0) image |= bit_of_cell(x, y);
      return true;
    });
    if (rule.lives[square] != rule.lives[image]) return false;
  }
  return true;
}

bool respects(const RangeTransition& rule, Isometry isometry) {
  return !rule.is_triangular && all_places(rule.reach, isometry, [&](int dx, int dy, int x, int y) {
    return rule.weight(dx, dy) == rule.weight(x, y);
  });
}

bool respects(const CyclicTransition& /*rule*/, Isometry /*isometry*/) { return true; }

/// Of the other forms, no symmetry is known.
bool respects(const auto& /*rule*/, Isometry /*isometry*/) { return false; }

/// For states 0 and 1, under Generations decay.
State after_uniform_step(State state, bool lives, int states) {
  return lives ? 1 : static_cast<State>(2 * state % states);
}

State uniform_outcome(const SquareTransition& rule, State state) {
  return after_uniform_step(state, rule.lives[state == 0 ? 0 : 511], rule.states);
}

State uniform_outcome(const RangeTransition& rule, State state) {
  const int each = rule.weight_of_state(state);
  const int count = each == 0 ? 0 : each * std::reduce(rule.weights.begin(), rule.weights.end(), 0);
  return after_uniform_step(state, lives_with_count(rule, state != 0, count), rule.states);
}

State uniform_outcome(const TreeTransition& rule, State state) {
  std::uint32_t at = rule.root;
  for (int cell = 0; cell <= rule.neighbours; ++cell) at = rule.branches[at + state];
  return static_cast<State>(at);
}

State uniform_outcome(const SuffixTransition& rule, State state) {
  return state == 0 ? 0 : uniform_outcome(rule.diagram(), state);
}

State uniform_outcome(const TableTransition& rule, State state) {
  std::array<State, 9> square{};
  square.fill(state);
  return look_up(rule, &square[4], 3);
}

/// The cells of a block may come to differ. Any that changes stands for all.
State uniform_outcome(const BlockTransition& rule, State state) {
  const int block = state == 0 ? 0 : 15;
  return rule.next[block] == block ? state : 1 - state;
}

State uniform_outcome(const CyclicTransition& rule, State state) {
  return rule.is_excitable && state != 0 ? static_cast<State>((state + 1) % rule.states) : state;
}

/// The cells of the 3×3 square that make a difference to a diagram.
unsigned cells_seen_by(const TreeTransition& rule) {
  unsigned cells = 0;
  std::set<std::uint32_t> nodes = {rule.root};
  for (const auto [dx, dy] : rule.order()) {
    for (const std::uint32_t node : std::exchange(nodes, {})) {
      const auto branches = std::span(rule.branches).subspan(node, rule.states);
      if (std::ranges::count(branches, branches[0]) != rule.states) cells |= bit_of_cell(dx, dy);
      nodes.insert(branches.begin(), branches.end());
    }
  }
  return cells;
}

}  // namespace

bool is_on_hexagons(const RuleDefinition& rule) {
  const Transition& transition = rule.transition;
  if (const auto* const square = std::get_if<SquareTransition>(&transition))
    return smallest_neighbourhood(square->lives) == kHexagonalCells;
  if (const auto* const suffixed = std::get_if<SuffixTransition>(&transition))
    return smallest_neighbourhood(suffixed->lives) == kHexagonalCells;
  if (const auto* const tree = std::get_if<TreeTransition>(&transition))
    return (cells_seen_by(*tree) & ~kCentreCell) == kHexagonalCells;
  if (const auto* const table = std::get_if<TableTransition>(&transition))
    return table->places.size() == 6;
  // A range rule says so in its name: the hexagon, the asterisk, the tripod, or H after weights.
  const auto ends_with = [&](std::string_view end) { return rule.name.ends_with(end); };
  return std::holds_alternative<RangeTransition>(transition) &&
         std::ranges::any_of(std::array{"H", ",NA", ",N3"}, ends_with);
}

bool is_square_rule(const RuleDefinition& rule) {
  return std::holds_alternative<SquareTransition>(rule.transition);
}

bool has_suffix(const RuleDefinition& rule) {
  return std::holds_alternative<SuffixTransition>(rule.transition);
}

bool has_decay(const RuleDefinition& rule) {
  return is_square_rule(rule) || std::holds_alternative<RangeTransition>(rule.transition);
}

int reach_of(const RuleDefinition& rule) {
  return std::visit(
      [](const auto& form) {
        if constexpr (requires { form.reach; }) return form.reach;
        return 1;
      },
      rule.transition);
}

State next_in_uniform_space(const Transition& transition, State state) {
  return std::visit([&](const auto& form) { return uniform_outcome(form, state); }, transition);
}

Background background_of(const RuleDefinition& rule) {
  if (next_in_uniform_space(rule.transition, 0) == 0) return Background::dead;
  return next_in_uniform_space(rule.transition, 1) == 1 ? Background::live
                                                        : Background::alternating;
}

std::vector<Isometry> symmetries_of(const RuleDefinition& rule) {
  std::vector<Isometry> symmetries = {Isometry{}};
  for (int i = 1; i < 8 && !rule.draws_rows; ++i) {
    const Isometry isometry{(i & 4) != 0, (i & 1) != 0, (i & 2) != 0};
    const auto is_respected = [&](const auto& form) { return respects(form, isometry); };
    if (std::visit(is_respected, rule.transition) &&
        (!rule.odd_transition || std::visit(is_respected, *rule.odd_transition))) {
      symmetries.push_back(isometry);
    }
  }
  return symmetries;
}

std::optional<std::bitset<512>> square_table_of(const RuleDefinition& rule) {
  if (rule.odd_transition) return std::nullopt;
  const Transition& transition = rule.transition;
  if (const auto* const square = std::get_if<SquareTransition>(&transition)) return square->lives;
  const auto* const suffixed = std::get_if<SuffixTransition>(&transition);
  if (suffixed != nullptr) return suffixed->lives;
  const auto* const tree = std::get_if<TreeTransition>(&transition);
  if (tree == nullptr) return std::nullopt;
  std::bitset<512> lives;
  for (unsigned square = 0; square < 512; ++square) {
    std::uint32_t at = tree->root;
    for (const auto [dx, dy] : tree->order()) {
      at = tree->branches[at + ((square & bit_of_cell(dx, dy)) != 0 ? 1 : 0)];
    }
    lives[square] = at == 1;
  }
  return lives;
}

}  // namespace gladder::life
