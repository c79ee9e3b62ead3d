#include "rule/pca/pca.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "gladder/error.h"
#include "rule/diagram.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {
namespace pca {

constexpr int kStates = 16;
using Table = std::array<int, kStates>;

struct Particle {
  /// The neighbour that it comes from, as a bit of the 3×3 square.
  unsigned cell;
  /// Its bit in that neighbour's state, and in the index of the table.
  int leaving;
  int arriving;
  Colour colour;
};

// From the north, east, south and west.
constexpr auto kParticles = std::to_array<Particle>({{0200, 1, 4, {255, 60, 60}},
                                                     {0010, 2, 8, {60, 220, 60}},
                                                     {0002, 4, 1, {70, 110, 255}},
                                                     {0040, 8, 2, {240, 210, 40}}});

Table read_table(Scanner scanner) {
  Table table{};
  for (int& entry : table) {
    const auto number = scanner.take(",") ? scanner.number() : std::nullopt;
    const bool is_last = &entry == &table.back();
    if (!number || *number >= kStates || is_last != scanner.done()) {
      throw InputError("2PCA4 needs 16 numbers from 0 to 15 after it, each after a comma");
    }
    entry = static_cast<int>(*number);
  }
  if (table[0] != 0) {
    throw InputError("the first number after 2PCA4 must be 0, or the plane would fill at once");
  }
  return table;
}

/// Each particle adds its colour as light does, so more particles are nearer to white.
Colour colour_of(int state) {
  Colour sum;
  for (const Particle& particle : kParticles) {
    if ((state & particle.leaving) == 0) continue;
    for (const auto channel : {&Colour::red, &Colour::green, &Colour::blue}) {
      sum.*channel += (255 - sum.*channel) * particle.colour.*channel / 255;
    }
  }
  return sum;
}

TreeTransition diagram_of(const Table& table) {
  const auto include = [](int, Summary arrived, unsigned cell, int state) {
    for (const Particle& particle : kParticles) {
      if (particle.cell == cell && (state & particle.leaving) != 0) arrived |= particle.arriving;
    }
    return arrived;
  };
  return diagram_from_summary(kStates, 4, include,
                              [&](int, Summary arrived) { return table[arrived]; });
}

}  // namespace pca
}  // namespace

std::optional<RuleDefinition> parse_pca(std::string_view text) {
  Scanner scanner(text);
  if (!scanner.take("2PCA4")) return std::nullopt;
  const pca::Table table = pca::read_table(scanner);
  RuleDefinition rule{fmt::format("2PCA4,{}", fmt::join(table, ",")), pca::diagram_of(table)};
  for (int state = 1; state < pca::kStates; ++state) rule.colours[state] = pca::colour_of(state);
  return rule;
}

}  // namespace gladder::life
