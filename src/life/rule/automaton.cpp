#include "gladder/life/automaton.h"

#include <fmt/format.h>

#include <utility>

#include "rule/behaviour.h"
#include "rule/definition.h"
#include "rule/digest.h"
#include "rule/lookup.h"
#include "rule/pairing.h"

namespace gladder::life {

Automaton::Automaton(Rule rule, Topology topology)
    : rule_(std::move(rule)), topology_(std::move(topology)) {
  require_suitable_grid(rule_, topology_);
}

Automaton Automaton::parse(std::string_view text,
                           const std::vector<std::filesystem::path>& folders) {
  auto [rule, grid] = find_rule_and_grid(text, {{}, folders});
  return Automaton(std::move(rule), std::move(grid));
}

std::string Automaton::name() const {
  return rule_.name() + (topology_.is_literal() ? "" : topology_.suffix());
}

int Automaton::reach() const { return reach_of(RuleDefinition::of(*this)); }

bool Automaton::is_hexagonal() const { return is_on_hexagons(RuleDefinition::of(*this)); }

std::vector<Isometry> Automaton::symmetries() const {
  return symmetries_of(RuleDefinition::of(*this));
}

int Automaton::period_in_time() const {
  const RuleDefinition& rule = RuleDefinition::of(*this);
  if (rule.draws_rows) return static_cast<int>(topology_.height());
  // Cells that are kept as differences from such a background follow two rules in turn.
  const bool strobes = background() == Background::alternating && !fills_empty_space();
  return strobes || rule.odd_transition || rule.tiling == Tiling::blocks ? 2 : 1;
}

int Automaton::period_in_space() const {
  const RuleDefinition& rule = RuleDefinition::of(*this);
  if (rule.draws_rows) return static_cast<int>(topology_.height());
  return rule.tiling == Tiling::cells ? 1 : 2;
}

Background Automaton::background() const { return background_of(RuleDefinition::of(*this)); }

bool Automaton::fills_empty_space() const {
  return background() != Background::dead && has_literal_cells(rule_, topology_);
}

std::string Automaton::digest() const {
  const std::uint64_t with_grid =
      digest_with(digest_of(RuleDefinition::of(*this)), topology_.suffix());
  return fmt::format("{:016x}", digest_with(with_grid, fills_empty_space() ? 1 : 0));
}

}  // namespace gladder::life
