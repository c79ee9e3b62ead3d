#include "rule/phase.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "rule/pairing.h"
#include "rule/registry.h"

namespace gladder::life {
namespace {

constexpr std::size_t kOffsetLength = std::string_view("@1,0").size();

/// One of the offsets that give the same tiling.
Parity least_offset(Tiling tiling, Parity offset) {
  if (tiling == Tiling::triangles) return {offset.x != offset.y, false};
  return tiling == Tiling::blocks ? offset : Parity{};
}

Parity offset_at_end(std::string_view text) {
  const bool is_both = text.ends_with("@1,1");
  return {is_both || text.ends_with("@1,0"), is_both || text.ends_with("@0,1")};
}

RuleDefinition with_offset(RuleDefinition rule, Parity offset) {
  rule.offset = least_offset(rule.tiling, offset);
  if (rule.offset != Parity{}) rule.name += fmt::format("@{:d},{:d}", rule.offset.x, rule.offset.y);
  return rule;
}

/// Blocks move by a cell each way in every step.
Parity move_in_step(const RuleDefinition& rule, bool is_odd) {
  const bool moves = is_odd && rule.tiling == Tiling::blocks;
  return {moves, moves};
}

}  // namespace

Parity parity_between(const Point& from, const Point& to) {
  return {from.x.bit(0) != to.x.bit(0), from.y.bit(0) != to.y.bit(0)};
}

Parity place_in_tiling(const Automaton& automaton, const Point& cell) {
  return parity_between(automaton.topology().corner(), cell) ^ RuleDefinition::of(automaton).offset;
}

Rule shifted_rule(const Rule& rule, const Topology& grid, Parity move, bool is_odd) {
  const RuleDefinition& from = RuleDefinition::of(rule);
  const Parity offset = least_offset(from.tiling, from.offset ^ move ^ move_in_step(from, is_odd));
  // A rule on blocks has another name only for the sake of its background.
  const bool is_renamed = is_odd && !from.name_from_odd.empty() &&
                          (from.tiling != Tiling::blocks || !has_literal_cells(rule, grid));
  if (offset == from.offset && !is_renamed) return rule;
  const std::string name =
      from.name.substr(0, from.name.size() - (from.offset != Parity{} ? kOffsetLength : 0));
  return with_offset(parse_built_in_rule(is_renamed ? from.name_from_odd : name).value(), offset)
      .to_rule();
}

std::size_t phase_of(const Automaton& automaton, const Point& corner, const BigInt& generation) {
  const RuleDefinition& rule = RuleDefinition::of(automaton);
  const auto time = *(generation % automaton.period_in_time()).to_int64();
  const Parity place =
      least_offset(rule.tiling, parity_between({}, corner) ^ move_in_step(rule, time != 0));
  // For blocks, a step is as good as a move, unless it changes the background too.
  const bool only_moves =
      rule.tiling == Tiling::blocks &&
      (automaton.background() != Background::alternating || automaton.fills_empty_space());
  return (only_moves ? 0 : 4 * time) + (place.x ? 2 : 0) + (place.y ? 1 : 0);
}

std::optional<RuleDefinition> parse_offset_rule(std::string_view text) {
  const Parity offset = offset_at_end(text);
  if (offset == Parity{}) return std::nullopt;
  text.remove_suffix(kOffsetLength);
  if (offset_at_end(text) != Parity{}) throw InputError("a rule takes one offset such as @1,0");
  std::optional<RuleDefinition> rule = parse_built_in_rule(text);
  if (!rule) return std::nullopt;
  if (rule->tiling == Tiling::cells) {
    throw InputError("only a rule on triangles or blocks takes an offset such as @1,0");
  }
  return with_offset(std::move(*rule), offset);
}

}  // namespace gladder::life
