// The two-dimensional games in which more than one state can count.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "gladder/error.h"
#include "rule/diagram.h"
#include "rule/margolus/margolus.h"
#include "rule/mcell/games.h"
#include "rule/range/range.h"

namespace gladder::life::mcell {
namespace {

std::vector<int> numbers_from(int low, int high, std::string_view what, std::string_view list) {
  if (list.find(",,") != list.npos || list.find(";;") != list.npos) {
    throw InputError(fmt::format("{} is empty; write a number, such as 0, in each place", what));
  }
  std::vector<int> numbers;
  for (const std::string_view field : split(list, ",;")) {
    numbers.push_back(number_from(low, high, what, field));
  }
  return numbers;
}

/// From dark blue through yellow and back, since the last state of a cycle is next to the first.
std::map<State, Colour> colour_wheel(int states) {
  std::map<State, Colour> colours;
  for (int state = 0; state < states; ++state) {
    const auto channel = [&](double lead) {
      const double turns = (static_cast<double>(state) / states) + lead;
      return static_cast<std::uint8_t>(130 - (115 * std::cos(2 * std::numbers::pi * turns)));
    };
    colours[state] = {channel(-0.1), channel(0.05), channel(0.2)};
  }
  return colours;
}

}  // namespace

RuleDefinition parse_weighted_generations(std::string_view /*word*/, std::string_view text) {
  constexpr std::string_view kExample = "WeightedGen,C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS6;7,RB4";
  int states = 2;
  std::vector<int> by_state = {0, 1};
  std::vector<int> by_place(8, 1);
  std::vector<int> birth;
  std::vector<int> survival;
  for (const std::string_view item : split(text, ",")) {
    if (Scanner value(item); value.take("C")) {
      states = states_from(value.rest());
    } else if (value.take("SW")) {
      by_state = numbers_from(0, 15, "a state's weight", value.rest());
    } else if (value.take("RB")) {
      birth = numbers_from(0, 1'000'000, "a sum", value.rest());
    } else if (value.take("RS")) {
      survival = numbers_from(0, 1'000'000, "a sum", value.rest());
    } else if (value.take("PW") && split(value.rest(), ";").size() == by_place.size()) {
      by_place = numbers_from(-127, 127, "a place's weight", value.rest());
    } else {
      refuse_item(item, kExample);
    }
  }
  by_state.resize(states);
  by_place.insert(by_place.begin() + 4, 0);

  int highest = 0;
  for (int& weight : by_place) {
    highest += std::max(weight, 0) * std::ranges::max(by_state);
    if (weight < 0) weight = 0x80 - weight;
  }
  for (std::vector<int>* sums : {&birth, &survival}) {
    std::erase_if(*sums, [&](int sum) { return sum > highest; });
  }
  return parse_range_rule(fmt::format("R1,C{},S{},B{},NW{:02X},{:X}", states,
                                      fmt::join(survival, ","), fmt::join(birth, ","),
                                      fmt::join(by_place, ""), fmt::join(by_state, "")))
      .value();
}

RuleDefinition parse_rules_table(std::string_view word, std::string_view text) {
  std::vector<int> fields = numbers_from(0, kMaxStates - 1, "an entry", text);
  if (fields.size() <= kTableSettings || fields[0] < 1 || fields[0] > 2 || fields[1] > 1 ||
      fields[2] > 1 || fields.size() > kTableSettings + (kMaxStates * kEntriesForState)) {
    throw InputError(
        "a rules table is 1 (Moore) or 2 (von Neumann), two settings of 0 or 1, and then ten "
        "entries for each of up to 256 states");
  }
  const int neighbours = fields[0] == 1 ? 8 : 4;
  const bool counts_centre = fields[1] == 1;
  const bool counts_all_odd_states = fields[2] == 1;
  std::vector<int> entries(fields.begin() + kTableSettings, fields.end());
  entries[0] = 0;
  const int listed_states = static_cast<int>((entries.size() - 1) / kEntriesForState) + 1;
  const int states = std::max({2, listed_states, std::ranges::max(entries) + 1});
  entries.resize(static_cast<std::size_t>(states) * kEntriesForState);

  const auto count_of = [&](int state) -> Summary {
    return state == 1 || (counts_all_odd_states && state % 2 == 1) ? 1 : 0;
  };
  const auto include = [&](int, Summary count, unsigned, int state) {
    return count + count_of(state);
  };
  const auto decide = [&](int centre, Summary count) {
    if (counts_centre) count += count_of(centre);
    return entries[static_cast<std::size_t>(centre * kEntriesForState) + count];
  };
  fields.resize(kTableSettings);
  return {fmt::format("{}{},{}", word, fmt::join(fields, ","), fmt::join(entries, ",")),
          diagram_from_summary(states, neighbours, include, decide)};
}

RuleDefinition parse_neumann_binary(std::string_view word, std::string_view text) {
  const int states = number_from(2, 4, "the first digit", text.substr(0, 1));
  const std::string_view digits = text.substr(1);
  const int cases = states * states * states * states * states;
  if (std::ssize(digits) != cases ||
      !std::ranges::all_of(digits, [&](char c) { return c >= '0' && c < '0' + states; })) {
    throw InputError(
        fmt::format("after the {} come {} digits from 0 to {}", states, cases, states - 1));
  }
  // Beyond a dead edge a cell sees its own state, for which one more state stands in the diagram.
  const int beyond_edge = states;
  const auto include = [&](int centre, Summary number, unsigned cell, int state) {
    // The number is C N E S W. One octal digit of `cell` is one row.
    int value = state == beyond_edge ? centre : state;
    for (const unsigned later : {0040U, 0002U, 0010U}) {
      if (cell == later) break;
      value *= states;
    }
    return number + value;
  };
  const auto decide = [&](int centre, Summary number) {
    return centre == beyond_edge ? 0 : digits[(centre * cases / states) + number] - '0';
  };
  TreeTransition diagram = diagram_from_summary(states + 1, 4, include, decide);
  diagram.states = states;
  RuleDefinition rule{fmt::format("{}{}", word, text), std::move(diagram)};
  rule.b0_meaning = B0Meaning::literal;
  rule.beyond_edge = beyond_edge;
  return rule;
}

RuleDefinition parse_cyclic(std::string_view word, std::string_view text) {
  constexpr State kNoState = 255;
  CyclicTransition cycle;
  for (const std::string_view item : split(text, "/")) {
    const std::string lower = lower_case(item);
    if (Scanner value(item); value.take("R")) {
      cycle.reach = number_from(1, 10, "the range R", value.rest());
    } else if (value.take("T")) {
      cycle.threshold = number_from(1, 255, "the threshold T", value.rest());
    } else if (value.take("C")) {
      cycle.states = std::max(number_from(0, kNoState, "the number of states C", value.rest()), 2);
    } else if (lower == "nm" || lower == "nn") {
      cycle.is_diamond = lower == "nn";
    } else if (lower == "gh") {
      cycle.is_excitable = true;
    } else {
      refuse_item(item, "R2/T5/C4/NM or R1/T1/C5/NN/GH");
    }
  }
  RuleDefinition rule{
      fmt::format("{}R{}/T{}/C{}/{}{}", word, cycle.reach, cycle.threshold, cycle.states,
                  cycle.is_diamond ? "NN" : "NM", cycle.is_excitable ? "/GH" : ""),
      cycle};
  if (!cycle.is_excitable) rule.colours = colour_wheel(cycle.states);
  rule.needs_plain_edges = cycle.reach > 1;
  // Otherwise the space beyond would count as cells in state 0.
  rule.beyond_edge = kNoState;
  return rule;
}

RuleDefinition parse_blocks(std::string_view word, std::string_view text) {
  Scanner scanner(text);
  if (!scanner.take("MS,D")) refuse_item(text, "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15");
  BlockTransition blocks = read_blocks(scanner.rest());
  blocks.states = kMaxStates;
  RuleDefinition rule = define_block_rule(blocks);
  rule.name = fmt::format("{}MS,D{}", word, fmt::join(blocks.next, ";"));
  return rule;
}

}  // namespace gladder::life::mcell
