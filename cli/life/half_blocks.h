#pragma once

#include <string>

#include "gladder/life/render.h"

namespace gladder::cli {

/// Draws a viewport from the top of the terminal, two square dots to a character, and `magnify`
/// dots a side to a block. The drawing is cut to `columns` by `lines` characters.
[[nodiscard]] std::string draw_half_blocks(const life::Pattern& pattern, const life::Rule& rule,
                                           const life::Viewport& viewport, int magnify, int columns,
                                           int lines);

}  // namespace gladder::cli
