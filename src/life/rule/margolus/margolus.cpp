#include "rule/margolus/margolus.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gladder/error.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr std::uint8_t kFullBlock = 15;

std::string spell_margolus(const BlockTransition& blocks) {
  return fmt::format("M{}", fmt::join(blocks.next, ","));
}

BlockTransition with_live_and_dead_exchanged(const BlockTransition& blocks) {
  BlockTransition exchanged;
  for (int block = 0; block <= kFullBlock; ++block) {
    exchanged.next[block] = kFullBlock - blocks.next[kFullBlock - block];
  }
  return exchanged;
}

}  // namespace

BlockTransition read_blocks(std::string_view list) {
  BlockTransition blocks;
  const std::vector<std::string_view> fields = split(list, ",;");
  if (fields.size() != blocks.next.size()) {
    throw InputError(fmt::format("a Margolus rule lists 16 blocks, not {}", fields.size()));
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    blocks.next[i] = number_from(0, kFullBlock, "a block", fields[i]);
  }
  return blocks;
}

RuleDefinition define_block_rule(const BlockTransition& blocks) {
  RuleDefinition rule{"", blocks};
  rule.b0_meaning = B0Meaning::literal;
  rule.needs_plain_edges = true;
  rule.tiling = Tiling::blocks;
  return rule;
}

std::optional<RuleDefinition> parse_margolus(std::string_view text) {
  Scanner scanner(text);
  if (!scanner.take("MS,D") && !scanner.take("M")) return std::nullopt;
  const std::string_view list = scanner.rest();
  if (!is_digit(scanner.peek()) || list.find_first_of(",;") == list.npos) return std::nullopt;
  const BlockTransition blocks = read_blocks(list);

  RuleDefinition rule = define_block_rule(blocks);
  rule.name = spell_margolus(blocks);
  rule.tiles_from_frame = true;
  if (blocks.next[0] == kFullBlock && blocks.next[kFullBlock] == 0) {
    // The background is live in odd steps, so from one of those, live and dead have changed places.
    rule.b0_meaning = B0Meaning::differences;
    rule.name_from_odd = spell_margolus(with_live_and_dead_exchanged(blocks));
  }
  return rule;
}

}  // namespace gladder::life
