#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/picture_layout.h"

namespace gladder::life {
namespace {

struct ThemeColors {
  Colour paper;
  Colour ink;
  /// The states after the first run from one of these to the other.
  Colour young;
  Colour old;
};

constexpr ThemeColors kLightColors = {
    {255, 255, 255}, {24, 32, 48}, {232, 89, 12}, {255, 214, 140}};
constexpr ThemeColors kDarkColors = {{13, 17, 23}, {125, 226, 209}, {255, 169, 77}, {112, 48, 80}};

/// Most of Life is sparse, so a lone cell already shows, and low densities get most of the range.
Colour shade_of(Colour paper, Colour ink, double density) {
  constexpr double kFaintest = 0.35;
  return blend(paper, ink, std::lerp(kFaintest, 1, std::cbrt(density)));
}

}  // namespace

Colour blend(Colour from, Colour to, double share) {
  const auto channel = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

Colour period_colour(int index, int count) {
  constexpr std::array<Colour, 6> kRainbow = {
      {{190, 75, 219}, {224, 49, 49}, {250, 176, 5}, {55, 178, 77}, {34, 200, 220}, {66, 99, 235}}};
  const int last = kRainbow.size() - 1;
  const double place = count == 1 ? last : static_cast<double>(index * last) / (count - 1);
  if (count <= last + 1) return kRainbow.at(static_cast<int>(place));
  const int before = std::min(static_cast<int>(place), last - 1);
  return blend(kRainbow.at(before), kRainbow.at(before + 1), place - before);
}

std::string css_colour(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::vector<Colour> palette(const Rule& rule, Theme theme, bool shrunk) {
  // Rule files choose their colours for a dark background, and often leave it unsaid.
  bool is_dark = theme == Theme::dark;
  for (int state = 1; state < rule.states(); ++state) is_dark |= rule.colour(state).has_value();
  if (const auto paper = rule.colour(0)) is_dark = paper->red + paper->green + paper->blue < 384;
  const ThemeColors& own = is_dark ? kDarkColors : kLightColors;

  std::vector<Colour> colours = {rule.colour(0).value_or(own.paper)};
  if (shrunk) {
    const Colour ink = rule.states() == 2 ? rule.colour(1).value_or(own.ink) : own.ink;
    for (int shade = 1; shade <= UINT8_MAX; ++shade) {
      const double density = (shade - 1.0) / (UINT8_MAX - 1);
      colours.push_back(shade_of(colours.front(), ink, density));
    }
    return colours;
  }
  colours.push_back(rule.colour(1).value_or(own.ink));
  for (int state = 2; state < rule.states(); ++state) {
    const double age = state == 2 ? 0 : (state - 2.0) / (rule.states() - 3);
    colours.push_back(rule.colour(state).value_or(blend(own.young, own.old, age)));
  }
  return colours;
}

std::vector<Colour> palette_in_colour(const Rule& rule, Theme theme, bool shrunk) {
  if (!shrunk || rule.states() == 2) return palette(rule, theme, shrunk);
  const std::vector<Colour> inks = palette(rule, theme, false);
  const int densities = densities_for_each_state(rule);
  std::vector<Colour> colours = {inks.front()};
  for (int state = 1; state < rule.states(); ++state) {
    for (int density = 1; density <= densities; ++density)
      colours.push_back(
          shade_of(inks.front(), inks[state], static_cast<double>(density) / densities));
  }
  return colours;
}

}  // namespace gladder::life
