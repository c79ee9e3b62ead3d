#include "life/half_blocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "output.h"

namespace gladder::cli {
namespace {

/// What follows "38;" or "48;" to set a colour: exact if the terminal says that it can.
std::string colour_code(life::Colour colour) {
  const char* ability = std::getenv("COLORTERM");
  if (ability != nullptr &&
      (ability == std::string("truecolor") || ability == std::string("24bit"))) {
    return fmt::format("2;{};{};{}", colour.red, colour.green, colour.blue);
  }
  const auto level = [](int channel) {
    return channel < 48 ? 0 : std::max(1, (channel - 35) / 40);
  };
  return fmt::format("5;{}",
                     16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue));
}

}  // namespace

std::string draw_half_blocks(const life::Pattern& pattern, const life::Rule& rule,
                             const life::Viewport& viewport, int magnify, int columns, int lines) {
  constexpr std::array kGlyphs = {" ", "▀", "▄", "█"};
  const std::vector<std::uint8_t> blocks = life::sample(pattern, viewport);
  const auto shade_at = [&](int x, int y) {
    return blocks[y / magnify * viewport.columns + x / magnify];
  };
  std::vector<std::string> codes;
  if (wants_colour()) {
    for (const life::Colour colour : life::palette(rule, life::Theme::dark, viewport.shrink > 0)) {
      codes.push_back(colour_code(colour));
    }
  }

  std::string text;
  std::pair<int, int> pen = {-1, -1};
  for (int line = 0; line < lines; ++line) {
    text += fmt::format("\x1b[{};1H", line + 1);
    for (int x = 0; x < columns; ++x) {
      const int top = shade_at(x, 2 * line);
      const int bottom = shade_at(x, 2 * line + 1);
      const bool has_two_inks = !codes.empty() && top != 0 && bottom != 0 && top != bottom;
      const std::pair wanted = {top != 0      ? top
                                : bottom != 0 ? bottom
                                              : std::max(pen.first, 1),
                                has_two_inks ? bottom : 0};
      if (!codes.empty() && wanted != pen) {
        pen = wanted;
        text += fmt::format("\x1b[38;{};48;{}m", codes[pen.first], codes[pen.second]);
      }
      text += kGlyphs[has_two_inks ? 1 : (top != 0 ? 1 : 0) + (bottom != 0 ? 2 : 0)];
    }
  }
  return text + "\x1b[0m";
}

}  // namespace gladder::cli
