#include "analysis/marks.h"

#include <string_view>
#include <vector>

#include "rule/behaviour.h"

namespace gladder::life {

std::optional<Unmarked> without_marks(PatternRunner& runner, const Pattern& pattern) {
  constexpr State kWall = 6;
  constexpr std::int64_t kMostCells = 2'000'000;
  const Automaton& automaton = runner.automaton();
  if (!has_suffix(RuleDefinition::of(automaton)) || automaton.period_in_time() != 1 ||
      pattern.population() > kMostCells) {
    return std::nullopt;
  }
  const std::string_view name = automaton.rule().name();
  const std::string_view suffix = name.ends_with("Super") ? "Super" : "History";
  if (!name.ends_with(suffix)) return std::nullopt;

  Reservation memory(runner.memory());
  memory.resize(pattern.population().to_double() * 2 * sizeof(Cell), "taking the marks away");
  std::vector<Cell> live;
  for (const Cell& cell : pattern.cells()) {
    runner.check_in();
    if (cell.state == kWall) return std::nullopt;
    if (cell.state % 2 == 1) live.push_back({cell.x, cell.y, 1});
  }
  const Rule base = Rule::parse(name.substr(0, name.size() - suffix.size()));
  return Unmarked{Automaton(base, automaton.topology()), Pattern::from_cells(live)};
}

}  // namespace gladder::life
