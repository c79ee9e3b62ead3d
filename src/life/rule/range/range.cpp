#include "rule/range/range.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "gladder/error.h"
#include "rule/behaviour.h"
#include "rule/counting.h"
#include "rule/range/catagolue.h"
#include "rule/range/neighbourhood.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// Takes "5-8,11," or "34..58,", with the comma that ends the field.
CountIntervals take_intervals(Scanner& scanner) {
  constexpr int kMostCount = INT_MAX - 1;
  CountIntervals intervals;
  if (scanner.take(",")) return intervals;
  while (is_digit(scanner.peek())) {
    const int low = scanner.number_from(0, kMostCount, "a count");
    const bool is_span = scanner.take("..") || scanner.take("-");
    intervals.push_back(
        {low, is_span ? scanner.number_from(low, kMostCount, "the end of a span") : low});
    scanner.take(",");
  }
  return intervals;
}

/// Sorted, merged, lowered by `offset` and cut to the counts that can occur.
CountIntervals normalised_intervals(CountIntervals given, int offset, int highest) {
  std::ranges::sort(given, {}, &RangeTransition::Interval::low);
  CountIntervals merged;
  for (auto [low, high] : given) {
    // One more is allowed, since the cell itself may count.
    if (high > highest + 1) {
      throw InputError(fmt::format("the count {} exceeds the {} that the cells in range can reach",
                                   high, highest + 1));
    }
    low = std::max(low - offset, 0);
    high = std::min(high - offset, highest);
    if (low <= high) add_counts(merged, {low, high});
  }
  return merged;
}

std::string spell_intervals(const CountIntervals& intervals) {
  std::string list;
  for (const auto [low, high] : intervals) {
    if (!list.empty()) list += ',';
    list += low == high ? std::to_string(low) : fmt::format("{}-{}", low, high);
  }
  return list;
}

/// As Larger than Life where that can say it, because every Golly reads that form.
std::string spell_range_rule(int range, const RangeNeighbourhood& neighbourhood) {
  const auto& [shape, rule] = neighbourhood;
  const bool is_classic = shape == "M" || shape == "N" || shape == "C";
  if (!is_classic || rule.birth.size() != 1 || rule.survival.size() != 1) {
    return fmt::format("R{},C{},S{},B{}{}", range, rule.states, spell_intervals(rule.survival),
                       spell_intervals(rule.birth), shape == "M" ? "" : ",N" + shape);
  }
  const auto [fewest_parents, most_parents] = rule.birth[0];
  // Golly gets B0 wrong if the cell itself counts.
  const int middle = fewest_parents == 0 ? 0 : 1;
  // By custom, a span with no upper limit ends at the size of the whole neighbourhood.
  const int beyond = most_parents == highest_count(rule) ? middle : 0;
  return fmt::format("R{},C{},M{},S{}..{},B{}..{},N{}", range, rule.states == 2 ? 0 : rule.states,
                     middle, rule.survival[0].low + middle, rule.survival[0].high + middle,
                     fewest_parents, most_parents + beyond, shape);
}

std::string_view neighbourhood_at_end(Scanner scanner) {
  if (scanner.rest().find(",P") != std::string_view::npos || to_lower(scanner.peek()) == 'p') {
    throw InputError("random HROT rules are not supported, as no two runs agree; leave out the P");
  }
  if (scanner.done()) return "M";
  if (scanner.take("N")) return scanner.rest();
  throw InputError("it must end with its birth counts, or with a neighbourhood such as NM");
}

}  // namespace

std::optional<RuleDefinition> parse_range_rule(std::string_view text) {
  if (const auto fields = split(text, ",");
      fields.size() == 5 && std::all_of(fields.begin(), fields.end(), whole_number)) {
    return parse_range_rule(fmt::format("R{},C0,M1,S{}..{},B{}..{},NM", fields[0], fields[3],
                                        fields[4], fields[1], fields[2]));
  }
  if (const auto spelling = from_catagolue(text)) {
    RuleDefinition rule = parse_range_rule(*spelling).value();
    rule.yields_to_file = true;
    return rule;
  }
  Scanner scanner(text);
  if (!scanner.take("R") || !is_digit(scanner.peek()) || text.find(',') == std::string_view::npos) {
    return std::nullopt;
  }
  const auto expect = [&](std::string_view word) {
    if (scanner.take(word)) return;
    throw InputError(fmt::format(
        "'{}' is missing; write it like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S5-8,11,B7-8", word));
  };

  const int range = scanner.number_from(1, kLongestRange, "the range R");
  expect(",C");
  const int states = std::max(scanner.number_from(0, kMaxStates, "the number of states C"), 2);
  const int middle = scanner.take(",M") ? scanner.number_from(0, 1, "M") : 0;
  expect(",S");
  const CountIntervals survival = take_intervals(scanner);
  expect("B");
  const CountIntervals birth = take_intervals(scanner);
  RangeNeighbourhood neighbourhood =
      parse_neighbourhood(neighbourhood_at_end(scanner), range, states);

  RangeTransition& rule = neighbourhood.transition;
  const int highest = highest_count(rule);
  // A list of weights has its own for the cell itself.
  const int own_count = neighbourhood.spelling.starts_with('W') ? 0 : middle;
  rule.survival = normalised_intervals(survival, own_count, highest);
  rule.birth = normalised_intervals(birth, 0, highest);

  const bool has_b0 = !rule.birth.empty() && rule.birth[0].low == 0;
  const bool is_irregular = std::ranges::min(rule.weights) < 0 || !rule.state_weights.empty();
  const int least_side = 2 * rule.reach;
  std::string name = spell_range_rule(range, neighbourhood);
  RuleDefinition definition = define_counting_rule(std::move(name), std::move(rule));
  definition.b0_meaning = states == 2 ? B0Meaning::literal_if_finite : B0Meaning::literal;
  definition.needs_plain_edges = true;
  definition.least_side = least_side;
  definition.has_irregular_b0 =
      is_irregular && (has_b0 || background_of(definition) != Background::dead);
  return definition;
}

std::string_view misreading_by_golly(const Rule& rule, const Topology& grid) {
  constexpr std::int64_t kMostCells = 1'000'000'000;
  const RuleDefinition& definition = RuleDefinition::of(rule);
  const bool is_range_rule = definition.least_side != 0 && !definition.odd_transition;
  if (!is_range_rule) return {};
  if (definition.has_irregular_b0)
    return "which counts B0 as if all weights were positive and on state 1";
  if (grid.edges() == Edges::plane) return {};
  if (std::min(grid.width(), grid.height()) < definition.least_side) {
    return "which makes a short or an infinite side twice the range";
  }
  if (grid.width() * grid.height() > kMostCells) return "which refuses so large a grid";
  if (background_of(definition) == Background::dead) return {};
  return "which takes the cells under B0 for those that differ from the background";
}

}  // namespace gladder::life
