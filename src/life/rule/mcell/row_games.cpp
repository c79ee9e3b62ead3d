// The one-dimensional games.

#include <fmt/format.h>

#include <set>
#include <utility>
#include <vector>

#include "gladder/error.h"
#include "rule/counting.h"
#include "rule/mcell/games.h"
#include "rule/row_rule.h"

namespace gladder::life::mcell {

RuleDefinition parse_row_binary(std::string_view word, std::string_view text) {
  Scanner scanner(text);
  const int reach = scanner.take("R") ? scanner.number_from(1, 4, "the range R") : 0;
  if (reach == 0 || !scanner.take(",W")) refuse_item(text, "R2,W6EEAED14");
  scanner.take_while([](char c) { return c == '0'; });
  const std::string digits = upper_case(scanner.take_while(is_hex_digit));
  std::vector<bool> lives(std::size_t{2} << (2 * reach));
  if (!scanner.done() || 4 * digits.size() > lives.size()) {
    throw InputError(
        fmt::format("at range {}, W takes up to {} hexadecimal digits", reach, lives.size() / 4));
  }
  for (std::size_t bit = 0; bit < 4 * digits.size(); ++bit) lives[bit] = hex_bit(digits, bit);
  return define_row_rule(fmt::format("{}R{},W{}", word, reach, digits.empty() ? "0" : digits),
                         row_with_table(reach, lives));
}

RuleDefinition parse_row_totalistic(std::string_view word, std::string_view text) {
  constexpr int kMostReach = 10;
  int reach = 1;
  int states = 2;
  int middle = 0;
  std::set<int> birth;
  std::set<int> survival;
  for (const std::string_view item : split(text, ",")) {
    if (Scanner value(item); value.take("R")) {
      reach = number_from(1, kMostReach, "the range R", value.rest());
    } else if (value.take("C")) {
      states = states_from(value.rest());
    } else if (value.take("M")) {
      middle = number_from(0, 1, "M", value.rest());
    } else if (const bool is_birth = value.take("B"); is_birth || value.take("S")) {
      (is_birth ? birth : survival)
          .insert(number_from(0, (2 * kMostReach) + 1, "a count", value.rest()));
    } else {
      refuse_item(item, "1DTotalistic,R2,C0,M1,S1,S3,B2");
    }
  }

  RangeTransition row = with_weights(reach, [&](int dx, int dy) {
    if (dy != 0) return 0;
    return dx != 0 ? 1 : middle;
  });
  row.states = states;
  std::string name = fmt::format("{}R{},C{},M{}", word, reach, states == 2 ? 0 : states, middle);
  for (const int count : survival) {
    add_counts(row.survival, {count, count});
    name += fmt::format(",S{}", count);
  }
  for (const int count : birth) {
    add_counts(row.birth, {count, count});
    name += fmt::format(",B{}", count);
  }
  return define_row_rule(std::move(name), std::move(row));
}

}  // namespace gladder::life::mcell
