#include "rule/row_rule.h"

#include <utility>

#include "rule/counting.h"

namespace gladder::life {

RuleDefinition define_row_rule(std::string name, RangeTransition row) {
  RuleDefinition in_place = define_counting_rule(name, row);
  in_place.b0_meaning = B0Meaning::literal;
  in_place.needs_plain_edges = true;

  RuleDefinition rule{std::move(name), std::move(row)};
  rule.b0_meaning = B0Meaning::literal;
  rule.needs_plain_edges = true;
  rule.draws_rows = true;
  rule.on_one_row = std::make_shared<const RuleDefinition>(std::move(in_place));
  return rule;
}

RangeTransition row_with_table(int reach, const std::vector<bool>& lives) {
  RangeTransition row =
      with_weights(reach, [&](int dx, int dy) { return dy == 0 ? 1 << (reach - dx) : 0; });
  for (int cells = 0; cells < std::ssize(lives); ++cells) {
    const bool is_live = (cells & row.weight(0, 0)) != 0;
    if (lives[cells]) add_counts(is_live ? row.survival : row.birth, {cells, cells});
  }
  return row;
}

bool is_one_dimensional(const Rule& rule) { return RuleDefinition::of(rule).on_one_row != nullptr; }

}  // namespace gladder::life
