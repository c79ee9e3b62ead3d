// The games that are a table over the 3×3 square.

#include <fmt/format.h>

#include <array>
#include <bit>
#include <set>
#include <utility>

#include "gladder/error.h"
#include "rule/mcell/games.h"
#include "rule/square.h"

namespace gladder::life::mcell {
namespace {

/// With B0 the cells are literal, which no other family's spelling would say.
RuleDefinition define_literal(const SquareTable& lives, int states, std::string own_name) {
  if (!lives[0]) return define_square_rule(lives, states);
  RuleDefinition rule{std::move(own_name), SquareTransition{lives, states}};
  rule.b0_meaning = B0Meaning::literal;
  return rule;
}

/// Runs such as "3ab12a" as a letter for each entry. What they leave out is 'a'.
std::string expand_runs(std::string_view runs, std::size_t entries) {
  std::string letters;
  for (Scanner scanner(runs); !scanner.done();) {
    const int count = is_digit(scanner.peek()) ? scanner.number_from(1, 256, "a run") : 1;
    const char letter = to_lower(scanner.peek());
    if (!scanner.take("a") && !scanner.take("b")) refuse_item(runs, "S3ab12a");
    letters.append(count, letter);
    if (letters.size() > entries) {
      throw InputError(fmt::format("S and B have {} entries each, but one has more", entries));
    }
  }
  letters.resize(entries, 'a');
  return letters;
}

std::string as_runs(std::string_view letters) {
  std::string runs;
  for (Scanner scanner(letters); !scanner.done();) {
    const char letter = scanner.peek();
    const std::size_t count = scanner.take_while([&](char c) { return c == letter; }).size();
    runs += fmt::format("{}{}", count > 1 ? std::to_string(count) : "", letter);
  }
  return runs;
}

}  // namespace

RuleDefinition parse_vote(std::string_view word, std::string_view text) {
  if (!std::ranges::all_of(text, is_digit)) refuse_item(text, "Vote,46789");
  SquareTable lives;
  for (unsigned square = 0; square < lives.size(); ++square) {
    lives[square] = text.find(static_cast<char>('0' + std::popcount(square))) != text.npos;
  }
  const std::set<char> sums(text.begin(), text.end());
  return define_literal(lives, 2, std::string(word) + std::string(sums.begin(), sums.end()));
}

RuleDefinition parse_weighted_life(std::string_view /*word*/, std::string_view text) {
  constexpr int kMostWeight = 1'000'000;
  constexpr auto kPlaces =
      std::to_array<std::string_view>({"NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"});
  std::array<int, kPlaces.size()> weights{};
  std::set<int> birth;
  std::set<int> survival;
  int states = 2;
  for (const std::string_view item : split(text, ",")) {
    const std::string key = upper_case(item.substr(0, 2));
    const std::string_view value = item.substr(key.size());
    if (const auto* const place = std::ranges::find(kPlaces, key); place != kPlaces.end()) {
      weights[place - kPlaces.begin()] = number_from(-kMostWeight, kMostWeight, "a weight", value);
    } else if (key == "HI") {
      states = states_from(value);
    } else if (key == "RB" || key == "RS") {
      (key == "RB" ? birth : survival).insert(number_from(0, 9 * kMostWeight, "a sum", value));
    } else {
      refuse_item(item, "NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS4,RS5,RB3");
    }
  }
  birth.erase(0);

  SquareTable lives;
  for (unsigned square = 0; square < lives.size(); ++square) {
    int sum = 0;
    for (int place = 0; place < 9; ++place) {
      if (((square >> (8 - place)) & 1) != 0) sum += weights[place];
    }
    lives[square] = ((square & kCentreCell) != 0 ? survival : birth).contains(std::max(sum, 0));
  }
  return define_square_rule(lives, states);
}

RuleDefinition parse_general_binary(std::string_view word, std::string_view text) {
  int states = 2;
  bool is_moore = true;
  std::string_view birth_runs;
  std::string_view survival_runs;
  for (const std::string_view item : split(text, ",")) {
    if (Scanner value(item); value.take("C")) {
      states = states_from(value.rest());
    } else if (value.take("B")) {
      birth_runs = value.rest();
    } else if (value.take("S")) {
      survival_runs = value.rest();
    } else if (lower_case(item) == "nm" || lower_case(item) == "nn") {
      is_moore = lower_case(item) == "nm";
    } else {
      refuse_item(item, "C0,NN,S3ab12a,B2a14b");
    }
  }

  // Clockwise from the north. One octal digit is one row.
  constexpr std::array<unsigned, 8> kRing = {0200, 0100, 0010, 0001, 0002, 0004, 0040, 0400};
  const std::size_t neighbours = is_moore ? 8 : 4;
  const std::string birth = expand_runs(birth_runs, 1U << neighbours);
  const std::string survival = expand_runs(survival_runs, 1U << neighbours);
  SquareTable lives;
  for (unsigned square = 0; square < lives.size(); ++square) {
    unsigned entry = 0;
    for (std::size_t bit = 0; bit < neighbours; ++bit) {
      if ((square & kRing[bit * 8 / neighbours]) != 0) entry |= 1U << bit;
    }
    lives[square] = ((square & kCentreCell) != 0 ? survival : birth)[entry] == 'b';
  }
  return define_literal(lives, states,
                        fmt::format("{}C{},{},S{},B{}", word, states == 2 ? 0 : states,
                                    is_moore ? "NM" : "NN", as_runs(survival), as_runs(birth)));
}

}  // namespace gladder::life::mcell
