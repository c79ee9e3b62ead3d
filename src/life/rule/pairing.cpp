#include "rule/pairing.h"

#include <fmt/format.h>

#include <algorithm>

#include "gladder/error.h"
#include "rule/behaviour.h"
#include "rule/names.h"
#include "rule/scanner.h"
#include "text_input.h"

namespace gladder::life {

Topology RuleAndGrid::grid() const {
  return suffix.empty() ? Topology() : Topology::parse(trim(suffix.substr(1)));
}

RuleAndGrid split_at_suffix(std::string_view text) {
  const auto colon_from = [&](std::size_t at) { return std::min(text.find(':', at), text.size()); };
  std::size_t colon = colon_from(0);
  // No grid starts with a digit, but the rest of the name "9:43 at Knight" does.
  if (colon + 1 < text.size() && is_digit(text[colon + 1]) &&
      !rules_named(text.substr(0, colon_from(colon + 1))).empty()) {
    colon = colon_from(colon + 1);
  }
  return {text.substr(0, colon), text.substr(colon)};
}

void require_suitable_edges(const Rule& rule, const Topology& grid) {
  const bool is_plain = grid.edges() <= Edges::torus && grid.shift_x() == 0 && grid.shift_y() == 0;
  if (is_plain || form_of(rule) != RuleForm::range) return;
  throw InputError(fmt::format("a rule with a range runs on :P, or on :T with no shift, not on {}",
                               grid.suffix()));
}

Topology fitted_to_rule(const Topology& grid, const Rule& rule) {
  require_suitable_edges(rule, grid);
  if (form_of(rule) != RuleForm::range || grid.edges() == Edges::plane || grid.is_literal()) {
    return grid;
  }
  // Golly's Larger than Life has no grid narrower than twice the range.
  const auto raised = [&](std::int64_t side) {
    return side == 0 ? 0 : std::max<std::int64_t>(side, 2 * reach_of(rule));
  };
  return Topology::parse(fmt::format("{}{},{}", grid.edges() == Edges::dead ? 'P' : 'T',
                                     raised(grid.width()), raised(grid.height())));
}

}  // namespace gladder::life
