#include "rule/triangular/triangular.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "gladder/error.h"
#include "rule/counting.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

struct TriangularShape {
  std::string_view suffix;
  /// The three rows of five cells around one with an even x + y.
  std::string_view picture;
};

constexpr auto kTriangularShapes = std::to_array<TriangularShape>({
    {"L", "ooooo oo.oo .ooo."},   // All that touch it.
    {"LE", "..o.. .o.o. ....."},  // Along its edges.
    {"LV", "oo.oo o...o .ooo."},  // At its vertices.
    {"LR", "o...o ..... ..o.."},  // Radiation: opposite it, across each vertex.
    {"LI", "o.o.o .o.o. ..o.."},  // Inner.
    {"LO", ".o.o. o...o .o.o."},  // Outer.
    {"LB", ".ooo. oo.oo .o.o."},  // Biohazard.
    {"HT", "..o.. .o... ...o."},  // The tripod, on hexagons.
});

constexpr std::string_view kTriangularCounts = "0123456789xyz";

struct TriangularFields {
  std::string_view birth;
  std::string_view survival;
  std::optional<std::int64_t> states = 2;
};

/// From "b45/s34", "s34b45" or "34/45", with "g3" before or "/3" after for more states.
std::optional<TriangularFields> split_triangular(std::string_view text) {
  TriangularFields fields;
  Scanner scanner(text);
  if (scanner.take("g")) {
    fields.states = scanner.number();
    scanner.take("/");
  }
  const auto take_list = [&] {
    return scanner.take_while(
        [](char c) { return kTriangularCounts.find(c) != std::string::npos; });
  };
  const bool starts_with_birth = scanner.take("b");
  const bool is_tagged = starts_with_birth || scanner.take("s");
  const std::string_view first = take_list();
  if (!scanner.take("/") && !is_tagged) return std::nullopt;
  scanner.take(starts_with_birth ? "s" : "b");
  const std::string_view second = take_list();
  if (scanner.take("/c") || scanner.take("/g") || scanner.take("/"))
    fields.states = scanner.number();
  if (!scanner.done() || !fields.states) return std::nullopt;
  fields.birth = starts_with_birth ? first : second;
  fields.survival = starts_with_birth ? second : first;
  return fields;
}

/// Adds the listed counts to `intervals`, and returns them in order.
std::string read_triangular_counts(std::string_view list, int most, CountIntervals& intervals) {
  std::string sorted;
  for (int count = 0; count < std::ssize(kTriangularCounts); ++count) {
    const char digit = kTriangularCounts[count];
    if (list.find(digit) == list.npos) continue;
    if (count > most) {
      throw InputError(fmt::format("'{}' is not a count of neighbours from 0 to {}", digit, most));
    }
    sorted += digit;
    add_counts(intervals, {count, count});
  }
  return sorted;
}

RuleDefinition define_triangular(const TriangularShape& shape, const TriangularFields& fields) {
  const bool is_tripod = shape.suffix == "HT";
  RangeTransition rule = with_weights(is_tripod ? 1 : 2, [&](int dx, int dy) {
    return std::abs(dy) <= 1 && shape.picture[(6 * (dy + 1)) + dx + 2] == 'o';
  });
  rule.is_triangular = !is_tripod;
  rule.states = number_from(2, kMaxStates, "the number of states", std::to_string(*fields.states));
  const int most = highest_count(rule);
  const std::string birth = read_triangular_counts(fields.birth, most, rule.birth);
  const std::string survival = read_triangular_counts(fields.survival, most, rule.survival);
  if (rule.states > 2 && birth.starts_with('0')) {
    throw InputError("a Generations rule cannot have B0");
  }
  std::string name = rule.states == 2
                         ? fmt::format("B{}/S{}{}", birth, survival, shape.suffix)
                         : fmt::format("{}/{}/{}{}", survival, birth, rule.states, shape.suffix);
  RuleDefinition definition = define_counting_rule(std::move(name), std::move(rule));
  definition.tiles_from_frame = !is_tripod;
  return definition;
}

}  // namespace

std::optional<RuleDefinition> parse_triangular(std::string_view text) {
  const std::string lower = lower_case(text);
  for (const TriangularShape& shape : kTriangularShapes) {
    if (!lower.ends_with(lower_case(shape.suffix))) continue;
    const auto fields =
        split_triangular(std::string_view(lower).substr(0, lower.size() - shape.suffix.size()));
    if (fields) return define_triangular(shape, *fields);
  }
  return std::nullopt;
}

}  // namespace gladder::life
