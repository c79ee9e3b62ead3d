#include "rule/range/range.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gladder/error.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

using CountIntervals = std::vector<RangeTransition::Interval>;

constexpr int kLongestRange = 500;
constexpr std::string_view kShapeLetters = "MNC";  // In the order of RangeTransition::Shape.

int take_bounded(Scanner& scanner, std::string_view what, int low, int high) {
  const auto value = scanner.number();
  if (!value || *value < low || *value > high) {
    throw InputError(fmt::format("{} must be a number from {} to {}", what, low, high));
  }
  return static_cast<int>(*value);
}

/// Takes "5-8,11," or "34..58,", with the comma that ends the field.
CountIntervals take_intervals(Scanner& scanner) {
  constexpr int kMostCells = (2 * kLongestRange + 1) * (2 * kLongestRange + 1);
  CountIntervals intervals;
  if (scanner.take(",")) return intervals;
  while (is_digit(scanner.peek())) {
    const int low = take_bounded(scanner, "a count", 0, kMostCells);
    const bool is_span = scanner.take("..") || scanner.take("-");
    intervals.push_back(
        {low, is_span ? take_bounded(scanner, "the end of a span", low, kMostCells) : low});
    scanner.take(",");
  }
  return intervals;
}

/// Sorted, merged, lowered by `offset` and cut to the counts that can occur.
CountIntervals normalised_intervals(CountIntervals given, int offset, int neighbours,
                                    int highest_allowed) {
  std::sort(given.begin(), given.end(), [](auto a, auto b) { return a.low < b.low; });
  CountIntervals merged;
  for (auto [low, high] : given) {
    if (high > highest_allowed) {
      throw InputError(
          fmt::format("the count {} exceeds the {} cells in range", high, highest_allowed));
    }
    low = std::max(low - offset, 0);
    high = std::min(high - offset, neighbours);
    if (low > high) continue;
    if (merged.empty() || low > merged.back().high + 1) merged.push_back({low, high});
    merged.back().high = std::max(merged.back().high, high);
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
std::string spell_range_rule(const RangeTransition& rule) {
  const char shape = kShapeLetters[static_cast<int>(rule.shape)];
  if (rule.birth.size() == 1 && rule.survival.size() <= 1) {
    const auto [low, high] =
        rule.survival.empty() ? RangeTransition::Interval{-1, -1} : rule.survival[0];
    // By custom, a span with no upper limit ends at the size of the whole neighbourhood.
    const int most_parents = rule.birth[0].high + (rule.birth[0].high == rule.neighbours() ? 1 : 0);
    return fmt::format("R{},C{},M1,S{}..{},B{}..{},N{}", rule.range,
                       rule.states == 2 ? 0 : rule.states, low + 1, high + 1, rule.birth[0].low,
                       most_parents, shape);
  }
  return fmt::format("R{},C{},S{},B{}{}", rule.range, rule.states, spell_intervals(rule.survival),
                     spell_intervals(rule.birth), shape == 'M' ? "" : fmt::format(",N{}", shape));
}

RangeTransition::Shape take_shape(Scanner& scanner) {
  if (scanner.done()) return RangeTransition::Shape::square;
  for (std::size_t shape = 0; shape < kShapeLetters.size(); ++shape) {
    if (lower_case(scanner.rest()) == fmt::format("n{}", to_lower(kShapeLetters[shape]))) {
      return static_cast<RangeTransition::Shape>(shape);
    }
  }
  throw InputError("it must end with its birth counts or with the neighbourhood NM, NN or NC");
}

}  // namespace

int RangeTransition::neighbours() const {
  const int r = range;
  if (shape == Shape::square) return 4 * r * (r + 1);
  if (shape == Shape::diamond) return 2 * r * (r + 1);
  int cells = 0;
  for (int dy = -r; dy <= r; ++dy)
    cells += 2 * static_cast<int>(std::sqrt(r * r + r - dy * dy)) + 1;
  return cells - 1;
}

std::optional<RuleDefinition> parse_range_rule(std::string_view text) {
  if (const auto fields = split(text, ",");
      fields.size() == 5 && std::all_of(fields.begin(), fields.end(), whole_number)) {
    return parse_range_rule(fmt::format("R{},C0,M1,S{}..{},B{}..{},NM", fields[0], fields[3],
                                        fields[4], fields[1], fields[2]));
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

  RangeTransition rule;
  rule.range = take_bounded(scanner, "the range R", 1, kLongestRange);
  expect(",C");
  rule.states = std::max(take_bounded(scanner, "the number of states C", 0, kMaxStates), 2);
  const int middle = scanner.take(",M") ? take_bounded(scanner, "M", 0, 1) : 0;
  expect(",S");
  const CountIntervals survival = take_intervals(scanner);
  expect("B");
  const CountIntervals birth = take_intervals(scanner);
  rule.shape = take_shape(scanner);

  const int neighbours = rule.neighbours();
  rule.survival = normalised_intervals(survival, middle, neighbours, neighbours + 1);
  rule.birth = normalised_intervals(birth, 0, neighbours, neighbours + 1);
  return RuleDefinition{spell_range_rule(rule), rule};
}

}  // namespace gladder::life
