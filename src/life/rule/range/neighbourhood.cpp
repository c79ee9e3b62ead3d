#include "rule/range/neighbourhood.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "gladder/error.h"
#include "rule/counting.h"
#include "rule/scanner.h"
#include "text_input.h"

namespace gladder::life {
namespace {

/// A neighbour's place, and its distances `a` and `b` along x and y, in a range of `r`.
struct PlaceInRange {
  int dx, dy, a, b, r;
};

struct NamedShape {
  char letter;
  bool (*holds)(PlaceInRange);
};

constexpr auto kNamedShapes = std::to_array<NamedShape>({
    {'M', [](PlaceInRange) { return true; }},
    {'N', [](PlaceInRange p) { return p.a + p.b <= p.r; }},
    {'C', [](PlaceInRange p) { return (p.a * p.a) + (p.b * p.b) <= (p.r * p.r) + p.r; }},
    {'2', [](PlaceInRange p) { return (p.a * p.a) + (p.b * p.b) <= p.r * p.r; }},
    {'B', [](PlaceInRange p) { return (p.a + p.b) % 2 == 1; }},
    {'D', [](PlaceInRange p) { return (p.a + p.b) % 2 == 0; }},
    {'+', [](PlaceInRange p) { return p.a == 0 || p.b == 0; }},
    {'X', [](PlaceInRange p) { return p.a == p.b; }},
    {'*', [](PlaceInRange p) { return p.a == 0 || p.b == 0 || p.a == p.b; }},
    {'#', [](PlaceInRange p) { return p.a == 1 || p.b == 1; }},
    {'H', [](PlaceInRange p) { return std::abs(p.dx - p.dy) <= p.r; }},
    {'A', [](PlaceInRange p) { return p.a == 0 || p.b == 0 || p.dx == p.dy; }},
    {'3', [](PlaceInRange p) { return p.dx > 0 ? p.dx == p.dy : std::max(p.dx, p.dy) == 0; }},
});

void require_range_up_to(int most, int range, char letter) {
  if (range <= most) return;
  throw InputError(fmt::format("the range of N{} is at most {}, not {}", letter, most, range));
}

RangeTransition triangles_within(int range) {
  require_range_up_to(250, range, 'L');
  RangeTransition rule = with_weights(2 * range, [&](int dx, int dy) {
    const int widest = dy >= 0 ? (2 * range) - dy : (2 * range) + 1 + dy;
    return std::abs(dy) <= range && std::abs(dx) <= widest && (dx != 0 || dy != 0);
  });
  rule.is_triangular = true;
  return rule;
}

RangeTransition gaussian_within(int range) {
  require_range_up_to(50, range, 'G');
  return with_weights(range, [&](int dx, int dy) {
    return (range + 1 - std::abs(dx)) * (range + 1 - std::abs(dy));
  });
}

/// LifeViewer's "FC2E3": the corners of one square and the middles of another's edges.
RangeTransition far_corners_and_edges(std::string_view text, int range) {
  Scanner scanner(text);
  const auto corner = scanner.take("FC") ? scanner.number() : std::nullopt;
  const auto edge = scanner.take("E") ? scanner.number() : std::nullopt;
  if (!corner || !edge || !scanner.done() || std::min(*corner, *edge) < 1 ||
      std::max(*corner, *edge) > range) {
    throw InputError("write far corners and edges like NFC2E3, each from 1 to the range");
  }
  return with_weights(range, [&](int dx, int dy) {
    const int a = std::abs(dx);
    const int b = std::abs(dy);
    return (a == b && a == *corner) || (a * b == 0 && a + b == *edge);
  });
}

RangeTransition from_mask(std::string_view digits, int range) {
  if (std::ssize(digits) != range * (range + 1)) {
    throw InputError(fmt::format("at range {}, N@ takes {} hexadecimal digits, not {}", range,
                                 range * (range + 1), digits.size()));
  }
  std::size_t bit = 0;
  return with_weights(range, [&](int dx, int dy) {
    if (dx == 0 && dy == 0) return 0;
    const std::size_t at = bit++;
    return (hex_value(digits[at / 4]) >> (3 - at % 4)) & 1;
  });
}

RangeTransition from_weights(std::string_view digits, int range) {
  const std::size_t cells = static_cast<std::size_t>(2 * range + 1) * (2 * range + 1);
  if (digits.size() != cells && digits.size() != 2 * cells) {
    throw InputError(fmt::format("at range {}, NW takes {} or {} hexadecimal digits, not {}", range,
                                 cells, 2 * cells, digits.size()));
  }
  const std::size_t length = digits.size() / cells;
  const int sign = length == 1 ? 0x8 : 0x80;
  return with_weights(range, [&](int, int) {
    int value = 0;
    for (const char digit : digits.substr(0, length)) value = (16 * value) + hex_value(digit);
    digits.remove_prefix(length);
    return value >= sign ? sign - value : value;
  });
}

std::vector<std::uint8_t> state_weights_from(std::string_view digits, int states) {
  if (std::ssize(digits) != states) {
    throw InputError(
        fmt::format("after the weights and a comma comes a digit for each of the {} "
                    "states, not {} digits",
                    states, digits.size()));
  }
  std::vector<std::uint8_t> weights(states);
  std::ranges::transform(digits, weights.begin(), hex_value);
  std::vector<std::uint8_t> usual(states);
  usual[1] = 1;
  if (weights == usual) weights.clear();
  return weights;
}

std::string spell_weights(const RangeTransition& rule) {
  const bool is_short = std::ranges::all_of(rule.weights, [](int w) { return std::abs(w) < 8; });
  std::string text = "W";
  for (const int weight : rule.weights) {
    const int sign = weight >= 0 ? 0 : is_short ? 0x8 : 0x80;
    text += fmt::format("{:0{}X}", sign + std::abs(weight), is_short ? 1 : 2);
  }
  if (!rule.state_weights.empty()) text += ',';
  for (const int weight : rule.state_weights) text += fmt::format("{:X}", weight);
  return text;
}

/// "@" or "W", the digits, and any letter for the grid.
RangeNeighbourhood listed_neighbourhood(std::string_view text, int range, int states) {
  Scanner scanner(text.substr(1));
  const std::string_view digits = scanner.take_while(is_hex_digit);
  RangeNeighbourhood listed;
  if (text[0] == '@') {
    listed = {"@" + std::string(digits), from_mask(digits, range)};
  } else {
    listed.transition = from_weights(digits, range);
    if (scanner.take(",")) {
      listed.transition.state_weights =
          state_weights_from(scanner.take_while(is_hex_digit), states);
    }
    listed.spelling = spell_weights(listed.transition);
  }
  const std::string_view grid = scanner.rest();
  if (!grid.empty() && grid != "H" && grid != "L") {
    throw InputError(fmt::format("only H or L can follow the digits, not '{}'", excerpt(grid)));
  }
  listed.spelling += grid;
  listed.transition.is_triangular = grid == "L";
  return listed;
}

RangeNeighbourhood neighbourhood_spelled(const std::string& text, int range, int states) {
  if (text.starts_with('@') || text.starts_with('W')) {
    return listed_neighbourhood(text, range, states);
  }
  if (text.starts_with('F')) return {text, far_corners_and_edges(text, range)};
  if (text == "L") return {text, triangles_within(range)};
  if (text == "G") return {text, gaussian_within(range)};
  for (const auto& shape : kNamedShapes) {
    if (text != std::string(1, shape.letter)) continue;
    return {text, with_weights(range, [&](int dx, int dy) {
              return (dx != 0 || dy != 0) &&
                     shape.holds({dx, dy, std::abs(dx), std::abs(dy), range});
            })};
  }
  throw InputError(
      fmt::format("N{} is no neighbourhood; those are NM, NN, NC, N2, NB, ND, N+, NX, N*, N#, NH, "
                  "NA, N3, NL, NG, N@ with a mask, NW with weights, and NFC with two distances",
                  excerpt(text)));
}

}  // namespace

RangeNeighbourhood parse_neighbourhood(std::string_view text, int range, int states) {
  RangeNeighbourhood neighbourhood = neighbourhood_spelled(upper_case(text), range, states);
  neighbourhood.transition.states = states;
  return neighbourhood;
}

}  // namespace gladder::life
