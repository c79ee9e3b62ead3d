// A path for each colour, with a rectangle for each run of it along a row, or with a hexagon
// for each block. The unit is a block.

#include <fmt/format.h>

#include <ostream>

#include "render/picture_layout.h"

namespace gladder::life {
namespace {

std::string outline_of_hexagon(const HexagonLayout& layout, int column, int row) {
  constexpr double kSide = HexagonLayout::kRadius;
  return fmt::format("M{0} {1:.3f}l.5 {2:.3f}v{3:.3f}l-.5 {2:.3f}l-.5 -{2:.3f}v-{3:.3f}z",
                     layout.centre_x(column, row), HexagonLayout::centre_y(row) - kSide, kSide / 2,
                     kSide);
}

void write_paths(std::ostream& out, std::span<const std::uint8_t> blocks, int columns,
                 std::span<const Colour> colours,
                 const std::optional<HexagonLayout>& hexagons = {}) {
  // A large picture gets new paths for each band of rows, so that little of it is in memory.
  constexpr std::size_t kRunsInBand = 1 << 15;
  const auto rows = static_cast<int>(blocks.size() / columns);
  for (int y = 0; y < rows;) {
    std::vector<std::string> paths(colours.size());
    for (std::size_t runs = 0; y < rows && runs < kRunsInBand; ++y) {
      const std::uint8_t* row = &blocks[y * columns];
      for (int x = 0, end = 0; x < columns; x = end) {
        ++end;
        while (!hexagons && end < columns && row[end] == row[x]) ++end;
        if (row[x] == 0) continue;
        paths[row[x]] += hexagons ? outline_of_hexagon(*hexagons, x, y)
                                  : fmt::format("M{0} {1}h{2}v1h-{2}z", x, y, end - x);
        ++runs;
      }
    }
    for (std::size_t shade = 1; shade < paths.size(); ++shade) {
      if (paths[shade].empty()) continue;
      out << R"(<path fill=")" << css_colour(colours[shade]) << R"(" d=")" << paths[shade]
          << "\"/>\n";
    }
  }
}

void write_grid(std::ostream& out, const PictureLayout& layout) {
  const auto& [corner, columns, rows, shrink] = layout.viewport;
  // Moved by half a pixel, so that each line covers one row of pixels and not two.
  out << fmt::format(R"svg(<path fill="none" stroke="{0}" stroke-width="{1:.4g}" )svg"
                     R"svg(transform="translate({2:.4g} {2:.4g})" d=")svg",
                     css_colour(layout.colours[layout.grid_index]), 1.0 / layout.scale,
                     layout.hexagons ? 0 : 0.5 / layout.scale);
  if (layout.hexagons) {
    for (int at = 0; at < columns * rows; ++at)
      out << outline_of_hexagon(*layout.hexagons, at % columns, at / columns);
  } else {
    for (int x = 0; x <= columns; ++x) out << fmt::format("M{} 0v{}", x, rows);
    for (int y = 0; y <= rows; ++y) out << fmt::format("M0 {}h{}", y, columns);
  }
  out << "\"/>\n";
}

}  // namespace

void render_svg(std::ostream& out, const Pattern& pattern, const Rule& rule,
                const PictureOptions& options) {
  const PictureLayout layout({&pattern, 1}, rule, options);
  const std::vector<std::uint8_t> blocks = layout.blocks(pattern);
  const PeriodKey& key = layout.key;
  const int width = std::max(layout.cells_width, key.width);
  const int height = layout.cells_height + key.height;
  const double unit = layout.scale;

  out << fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
                     R"(viewBox="0 0 {2} {3}" shape-rendering="{5}">)"
                     "\n"
                     R"(<rect width="{2}" height="{3}" fill="{4}"/>)"
                     "\n",
                     width, height, width / unit, height / unit, css_colour(layout.colours.front()),
                     layout.hexagons ? "auto" : "crispEdges");
  write_paths(out, blocks, layout.viewport.columns, layout.colours, layout.hexagons);
  if (!key.pixels.empty()) {
    out << fmt::format("<g transform=\"translate(0 {}) scale({})\">\n", layout.cells_height / unit,
                       1 / unit);
    write_paths(out, key.pixels, key.width, layout.colours);
    out << "</g>\n";
  }
  if (layout.has_grid) write_grid(out, layout);
  out << "</svg>\n";
}

}  // namespace gladder::life
