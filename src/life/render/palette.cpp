#include <fmt/core.h>

#include <cmath>

#include "render/picture_layout.h"

namespace gladder::life {
namespace {

struct ThemeColors {
  Color paper;
  Color ink;
  /// The states after the first run from one of these to the other.
  Color young;
  Color old;
};

constexpr ThemeColors kLightColors = {
    {255, 255, 255}, {24, 32, 48}, {232, 89, 12}, {255, 214, 140}};
constexpr ThemeColors kDarkColors = {{13, 17, 23}, {125, 226, 209}, {255, 169, 77}, {112, 48, 80}};

}  // namespace

Color blend(Color from, Color to, double share) {
  const auto channel = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

std::string css_color(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::vector<Color> palette(const Rule& rule, Theme theme, bool shrunk) {
  // Rule files choose their colours for a dark background, and often leave it unsaid.
  bool is_dark = theme == Theme::dark;
  for (int state = 1; state < rule.states(); ++state) is_dark |= rule.color(state).has_value();
  if (const auto paper = rule.color(0)) is_dark = paper->red + paper->green + paper->blue < 384;
  const ThemeColors& own = is_dark ? kDarkColors : kLightColors;

  std::vector<Color> colors = {rule.color(0).value_or(own.paper)};
  if (shrunk) {
    // Most of Life is sparse, so a lone cell already shows, and low densities get most of the
    // range.
    constexpr double kFaintest = 0.35;
    const Color ink = rule.states() == 2 ? rule.color(1).value_or(own.ink) : own.ink;
    for (int shade = 1; shade <= UINT8_MAX; ++shade) {
      const double density = (shade - 1.0) / (UINT8_MAX - 1);
      colors.push_back(blend(colors.front(), ink, std::lerp(kFaintest, 1, std::cbrt(density))));
    }
    return colors;
  }
  colors.push_back(rule.color(1).value_or(own.ink));
  for (int state = 2; state < rule.states(); ++state) {
    const double age = state == 2 ? 0 : (state - 2.0) / (rule.states() - 3);
    colors.push_back(rule.color(state).value_or(blend(own.young, own.old, age)));
  }
  return colors;
}

}  // namespace gladder::life
