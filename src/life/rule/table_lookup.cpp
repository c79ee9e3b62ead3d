#include "rule/table_lookup.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>

namespace gladder::life {
namespace {

using TableLine = TableTransition::Line;

std::size_t words_for_lines(const TableTransition& table) { return (table.lines.size() + 63) / 64; }

/// Matches one line against the centre and its neighbours.
class LineMatcher {
 public:
  LineMatcher(const TableTransition& table, const TableLine& line, std::span<const State> cells)
      : table_(table), line_(line), cells_(cells) {
    bound_.fill(kUnbound);
  }

  /// The result under the first binding that matches in any form.
  [[nodiscard]] std::optional<State> result() && {
    const TableTransition::Symmetry& symmetry = table_.symmetries[line_.symmetry];
    if (symmetry.in_any_order) {
      bind_from(0);
      return result_;
    }
    for (const std::vector<int>& form : symmetry.forms) {
      bound_.fill(kUnbound);
      bool matches = take(0, cells_[0]);
      for (std::size_t i = 0; matches && i < form.size(); ++i) {
        matches = take(1 + form[i], cells_[1 + i]);
      }
      if (matches && note_match()) break;
    }
    return result_;
  }

 private:
  static constexpr int kUnbound = -1;

  [[nodiscard]] const TableTransition::Choice& choice(std::size_t field) const {
    return table_.choices[line_.choices[field]];
  }

  [[nodiscard]] bool allows(std::size_t field, State state) const {
    const int variable = line_.variables[field];
    const bool is_bound = variable != TableTransition::kNoVariable && bound_[variable] != kUnbound;
    return is_bound ? bound_[variable] == state : choice(field).has[state];
  }

  bool take(std::size_t field, State state) {
    if (!allows(field, state)) return false;
    const int variable = line_.variables[field];
    if (variable != TableTransition::kNoVariable) bound_[variable] = state;
    return true;
  }

  /// Returns whether that settles it, as no other binding can give another result.
  bool note_match() {
    const int result_variable = line_.variables[table_.result_field()];
    if (result_variable == TableTransition::kNoVariable) {
      result_ = choice(table_.result_field()).in_order[0];
      return true;
    }
    std::uint64_t rank = 0;
    for (std::size_t field = 0; field < cells_.size(); ++field) {
      const int variable = line_.variables[field];
      if (variable == TableTransition::kNoVariable) continue;
      const auto& states = choice(field).in_order;
      const std::uint64_t place = std::ranges::find(states, bound_[variable]) - states.begin();
      rank |= place << (8 * variable);
    }
    if (!result_ || rank < rank_) {
      result_ = static_cast<State>(bound_[result_variable]);
      rank_ = rank;
    }
    return false;
  }

  /// Tries each state that is there for each variable from this field on.
  bool bind_from(std::size_t field) {
    if (field == cells_.size()) return has_cell_for_each_field() && note_match();
    const int variable = line_.variables[field];
    if (variable == TableTransition::kNoVariable || bound_[variable] != kUnbound) {
      return bind_from(field + 1);
    }
    StateSet tried;
    for (const State state : field == 0 ? cells_.first(1) : cells_.subspan(1)) {
      if (tried[state] || !take(field, state)) continue;
      tried.set(state);
      if (bind_from(field + 1)) return true;
      bound_[variable] = kUnbound;
    }
    return false;
  }

  /// Whether the neighbours can be shared out among the fields, by augmenting paths.
  [[nodiscard]] bool has_cell_for_each_field() const {
    std::array<std::size_t, TableTransition::kMostFields> field_of_cell{};
    const auto seat = [&](const auto& self, std::size_t field, unsigned& seen) -> bool {
      for (std::size_t cell = 1; cell < cells_.size(); ++cell) {
        if ((seen >> cell & 1) != 0 || !allows(field, cells_[cell])) continue;
        seen |= 1U << cell;
        if (field_of_cell[cell] != 0 && !self(self, field_of_cell[cell], seen)) continue;
        field_of_cell[cell] = field;
        return true;
      }
      return false;
    };
    for (std::size_t field = 1; field < cells_.size(); ++field) {
      if (unsigned seen = 0; !seat(seat, field, seen)) return false;
    }
    return allows(0, cells_[0]);
  }

  const TableTransition& table_;
  const TableLine& line_;
  std::span<const State> cells_;
  std::array<int, TableTransition::kMostFields / 2> bound_{};
  std::optional<State> result_;
  std::uint64_t rank_ = 0;
};

/// The states that can stand at `cell` in some form of the line; the centre is cell 0.
StateSet states_at(const TableTransition& table, const TableLine& line, std::size_t cell) {
  const auto choice = [&](std::size_t field) { return table.choices[line.choices[field]].has; };
  if (cell == 0) return choice(0);
  const TableTransition::Symmetry& symmetry = table.symmetries[line.symmetry];
  StateSet states;
  for (const std::vector<int>& form : symmetry.forms) states |= choice(1 + form[cell - 1]);
  for (std::size_t field = 1; symmetry.in_any_order && field < table.result_field(); ++field) {
    states |= choice(field);
  }
  return states;
}

}  // namespace

void index_table(TableTransition& table, ReadBudget& budget) {
  const std::size_t words = words_for_lines(table);
  const std::size_t size = table.result_field() * table.states * words;
  budget.claim(static_cast<double>(size * sizeof(std::uint64_t)));
  table.candidates.assign(size, 0);
  for (std::size_t line = 0; line < table.lines.size(); ++line) {
    budget.note_progress(table.states);
    for (std::size_t cell = 0; cell < table.result_field(); ++cell) {
      const StateSet states = states_at(table, table.lines[line], cell);
      for (int state = 0; state < table.states; ++state) {
        if (!states[state]) continue;
        table.candidates[((cell * table.states + state) * words) + (line / 64)] |= 1ULL
                                                                                   << line % 64;
      }
    }
  }
}

State look_up(const TableTransition& table, const State* centre, std::ptrdiff_t pitch) {
  const std::size_t words = words_for_lines(table);
  const std::size_t count = table.result_field();
  std::array<State, TableTransition::kMostFields> cells{*centre};
  std::array<const std::uint64_t*, TableTransition::kMostFields> masks{};
  for (std::size_t cell = 0; cell < count; ++cell) {
    if (cell > 0)
      cells[cell] = centre[(table.places[cell - 1].dy * pitch) + table.places[cell - 1].dx];
    masks[cell] = table.candidates.data() + ((cell * table.states + cells[cell]) * words);
  }
  for (std::size_t word = 0; word < words; ++word) {
    std::uint64_t left = masks[0][word];
    for (std::size_t cell = 1; cell < count && left != 0; ++cell) left &= masks[cell][word];
    for (; left != 0; left &= left - 1) {
      const TableLine& line = table.lines[(64 * word) + std::countr_zero(left)];
      if (const auto result = LineMatcher(table, line, {cells.data(), count}).result())
        return *result;
    }
  }
  return *centre;
}

}  // namespace gladder::life
