// A rule table, line by line and binding by binding.

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/reference/next_state.h"

namespace gladder::life::reference {
namespace {

/// A line in which each field is just a set of states.
using FieldSets = std::vector<StateSet>;

/// Whether the fields from `field` on can each have one of `cells`, which are in rising order.
bool fits_in_any_order(const FieldSets& sets, std::size_t field, const std::vector<State>& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!sets[field][cells[i]] || (i > 0 && cells[i] == cells[i - 1])) continue;
    std::vector<State> others = cells;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    if (fits_in_any_order(sets, field + 1, others)) return true;
  }
  return cells.empty();
}

bool fits(const FieldSets& sets, const TableTransition::Symmetry& symmetry,
          std::vector<State> neighbours) {
  if (symmetry.in_any_order) {
    std::ranges::sort(neighbours);
    return fits_in_any_order(sets, 1, neighbours);
  }
  return std::ranges::any_of(symmetry.forms, [&](const std::vector<int>& form) {
    return std::ranges::equal(form, neighbours,
                              [&](int field, State state) { return sets[1 + field][state]; });
  });
}

/// Binds the variables from `variable` down to 0, and gives the result of the first that fits.
std::optional<State> first_result(const TableTransition& rule, const TableTransition::Line& line,
                                  FieldSets sets, int variable, State centre,
                                  const std::vector<State>& neighbours) {
  if (!sets[0][centre]) return std::nullopt;
  if (variable == TableTransition::kNoVariable) {
    if (!fits(sets, rule.symmetries[line.symmetry], neighbours)) return std::nullopt;
    State result = 0;
    while (!sets.back()[result]) ++result;
    return result;
  }
  const auto first_field = std::ranges::find(line.variables, variable) - line.variables.begin();
  for (const State state : rule.choices[line.choices[first_field]].in_order) {
    if (state != centre && std::ranges::count(neighbours, state) == 0) continue;
    for (std::size_t field = 0; field < sets.size(); ++field) {
      if (line.variables[field] == variable) sets[field] = StateSet().set(state);
    }
    if (const auto result = first_result(rule, line, sets, variable - 1, centre, neighbours)) {
      return result;
    }
  }
  return std::nullopt;
}

}  // namespace

State next_state(const TableTransition& rule, Neighbourhood cell) {
  std::vector<State> neighbours;
  neighbours.reserve(rule.places.size());
  for (const auto [dx, dy] : rule.places) neighbours.push_back(cell(dx, dy));
  for (const TableTransition::Line& line : rule.lines) {
    if (!rule.choices[line.choices[0]].has[cell(0, 0)]) continue;
    FieldSets sets;
    for (std::size_t field = 0; field <= rule.result_field(); ++field) {
      sets.push_back(rule.choices[line.choices[field]].has);
    }
    const auto result =
        first_result(rule, line, sets, std::ranges::max(line.variables), cell(0, 0), neighbours);
    if (result) return *result;
  }
  return cell(0, 0);
}

}  // namespace gladder::life::reference
