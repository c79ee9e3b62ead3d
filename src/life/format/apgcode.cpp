#include "format/apgcode.h"

#include <fmt/format.h>

#include <map>

#include "format/reading.h"
#include "gladder/error.h"
#include "pattern/builder.h"
#include "rule/behaviour.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// A dying cell of a rule with 256 states needs them all.
constexpr std::size_t kMostApgcodeLayers = 10;

/// Reads from `at` up to the next underscore or the end.
Pattern read_apgcode_layer(std::string_view code, std::size_t& at, const LineReader& lines) {
  const auto next_digit = [&] {
    const std::size_t digit = at < code.size() ? kApgcodeDigits.find(code[at++]) : code.npos;
    if (digit == code.npos) {
      lines.fail(fmt::format("the apgcode needs a digit or a letter at character {}", at));
    }
    return static_cast<std::int64_t>(digit);
  };
  Canvas canvas(arena_for(lines.budget()));
  Position place;
  do {
    const std::int64_t digit = next_digit();
    const char letter = kApgcodeDigits[digit];
    if (letter == 'z') {
      place = {0, place.y + kApgcodeStripHeight};
    } else if (letter == 'y') {
      place.x += 4 + next_digit();
    } else if (letter >= 'w') {
      place.x += letter == 'w' ? 2 : 3;
    } else {
      for (int row = 0; row < kApgcodeStripHeight; ++row) {
        canvas.paint_bits(place.x, place.y + row, digit >> row & 1);
      }
      ++place.x;
    }
  } while (at < code.size() && code[at] != '_');
  return std::move(canvas).finish();
}

}  // namespace

unsigned apgcode_value_of(State state, const Rule& rule) {
  return state >= 2 && has_decay(RuleDefinition::of(rule)) ? (4 * (rule.states() - state)) - 2
                                                           : state;
}

bool is_apgcode(std::string_view line) {
  Scanner scanner(line);
  if (scanner.take("xs") || scanner.take("xp") || scanner.take("xq") || scanner.take("yl")) {
    return scanner.number() && scanner.take("_") && line.find('.') == line.npos;
  }
  return line.starts_with("zz_") || line.starts_with("ov_");
}

Reading read_apgcode(LineReader lines) {
  std::string code;
  while (code.empty()) code = lower_case(trim(*lines.next()));
  if (code[0] != 'x') lines.fail("this apgcode holds no cells; only xs, xp and xq codes do");

  Reading reading;
  for (std::size_t at = code.find('_'); at < code.size();) {
    if (reading.layers.size() == kMostApgcodeLayers)
      lines.fail(fmt::format("an apgcode has at most {} layers", kMostApgcodeLayers));
    reading.layers.push_back(read_apgcode_layer(code, ++at, lines));
    reading.document.pattern = reading.document.pattern | reading.layers.back();
  }
  const BigInt population = reading.document.pattern.population();
  if (code[1] == 's' && population != *Scanner(code.substr(2)).number()) {
    lines.fail(fmt::format("the apgcode holds {} cells, not as many as its prefix says",
                           population.to_string()));
  }
  while (const auto line = lines.next()) {
    if (!trim(*line).empty()) lines.fail("only other apgcodes can follow an apgcode");
  }
  return reading;
}

Pattern pattern_of_layers(const Reading& reading, const ReadBudget& budget) {
  const Rule& rule = reading.document.rule;
  std::map<unsigned, State> states;
  for (int state = 1; state < rule.states(); ++state)
    states[apgcode_value_of(state, rule)] = static_cast<State>(state);
  Canvas canvas(arena_for(budget));
  for (const Cell& cell : reading.document.pattern.cells()) {
    unsigned value = 0;
    for (std::size_t bit = 0; bit < reading.layers.size(); ++bit)
      value |= unsigned{reading.layers[bit].at(cell.x, cell.y)} << bit;
    if (!states.contains(value)) {
      fail_at(
          budget.name(), 1,
          fmt::format("the apgcode has a state that rule {} lacks; give the rule that it is from",
                      rule.name()));
    }
    canvas.paint_bits(*cell.x.to_int64(), *cell.y.to_int64(), 1, states[value]);
  }
  return std::move(canvas).finish();
}

}  // namespace gladder::life
